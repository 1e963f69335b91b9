; ModuleID = 'copies.c'
source_filename = "copies.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @scale_some(ptr noalias noundef captures(none) %v, i32 noundef %n) local_unnamed_addr #0 !dbg !12 {
entry:
  %cmp3.i = icmp sgt i32 %n, 0, !dbg !15
  br i1 %cmp3.i, label %for.body.preheader.i, label %scale.exit, !dbg !18

for.body.preheader.i:                             ; preds = %entry
  %wide.trip.count.i = zext nneg i32 %n to i64, !dbg !19
  %min.iters.check = icmp ult i32 %n, 8, !dbg !20
  br i1 %min.iters.check, label %for.body.i.preheader, label %vector.ph, !dbg !20

vector.ph:                                        ; preds = %for.body.preheader.i
  %n.vec = and i64 %wide.trip.count.i, 2147483640
  br label %vector.body, !dbg !20

vector.body:                                      ; preds = %vector.body, %vector.ph
  %index = phi i64 [ 0, %vector.ph ], [ %index.next, %vector.body ], !dbg !21
  %0 = getelementptr inbounds nuw i32, ptr %v, i64 %index, !dbg !22
  %1 = getelementptr inbounds nuw i8, ptr %0, i64 16, !dbg !23
  %wide.load = load <4 x i32>, ptr %0, align 4, !dbg !23, !tbaa !8, !alias.scope !24
  %wide.load1 = load <4 x i32>, ptr %1, align 4, !dbg !23, !tbaa !8, !alias.scope !24
  %2 = add nsw <4 x i32> %wide.load, splat (i32 3), !dbg !27
  %3 = add nsw <4 x i32> %wide.load1, splat (i32 3), !dbg !27
  store <4 x i32> %2, ptr %0, align 4, !dbg !28, !tbaa !8, !alias.scope !24
  store <4 x i32> %3, ptr %1, align 4, !dbg !28, !tbaa !8, !alias.scope !24
  %index.next = add nuw i64 %index, 8, !dbg !21
  %4 = icmp eq i64 %index.next, %n.vec, !dbg !29
  br i1 %4, label %middle.block, label %vector.body, !dbg !29, !llvm.loop !30

middle.block:                                     ; preds = %vector.body
  %cmp.n = icmp eq i64 %n.vec, %wide.trip.count.i, !dbg !29
  br i1 %cmp.n, label %scale.exit, label %for.body.i.preheader, !dbg !29

for.body.i.preheader:                             ; preds = %for.body.preheader.i, %middle.block
  %indvars.iv.i.ph = phi i64 [ 0, %for.body.preheader.i ], [ %n.vec, %middle.block ]
  br label %for.body.i, !dbg !29

for.body.i:                                       ; preds = %for.body.i.preheader, %for.body.i
  %indvars.iv.i = phi i64 [ %indvars.iv.next.i, %for.body.i ], [ %indvars.iv.i.ph, %for.body.i.preheader ]
  %arrayidx.i = getelementptr inbounds nuw i32, ptr %v, i64 %indvars.iv.i, !dbg !22
  %5 = load i32, ptr %arrayidx.i, align 4, !dbg !23, !tbaa !8, !alias.scope !24
  %add.i = add nsw i32 %5, 3, !dbg !27
  store i32 %add.i, ptr %arrayidx.i, align 4, !dbg !28, !tbaa !8, !alias.scope !24
  %indvars.iv.next.i = add nuw nsw i64 %indvars.iv.i, 1, !dbg !21
  %exitcond.not.i = icmp eq i64 %indvars.iv.next.i, %wide.trip.count.i, !dbg !19
  br i1 %exitcond.not.i, label %scale.exit, label %for.body.i, !dbg !29, !llvm.loop !34

scale.exit:                                       ; preds = %for.body.i, %middle.block, %entry
  ret void, !dbg !35
}

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite) uwtable
define dso_local void @scale_three(ptr noalias noundef captures(none) %v) local_unnamed_addr #1 !dbg !36 {
entry:
  %0 = load <2 x i32>, ptr %v, align 4, !dbg !37, !tbaa !8, !alias.scope !39
  %1 = add nsw <2 x i32> %0, splat (i32 3), !dbg !42
  store <2 x i32> %1, ptr %v, align 4, !dbg !43, !tbaa !8, !alias.scope !39
  %arrayidx.i.2 = getelementptr inbounds nuw i8, ptr %v, i64 8, !dbg !44
  %2 = load i32, ptr %arrayidx.i.2, align 4, !dbg !37, !tbaa !8, !alias.scope !39
  %add.i.2 = add nsw i32 %2, 3, !dbg !45
  store i32 %add.i.2, ptr %arrayidx.i.2, align 4, !dbg !46, !tbaa !8, !alias.scope !39
  ret void, !dbg !47
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @chain(ptr noundef captures(none) %v, i64 noundef %n) local_unnamed_addr #0 !dbg !48 {
entry:
  %cmp9 = icmp sgt i64 %n, 1, !dbg !49
  br i1 %cmp9, label %for.body.preheader, label %for.cond.cleanup, !dbg !50

for.body.preheader:                               ; preds = %entry
  %load_initial = load i32, ptr %v, align 4
  %0 = add nsw i64 %n, -1, !dbg !51
  %1 = add nsw i64 %n, -2, !dbg !51
  %xtraiter = and i64 %0, 3, !dbg !51
  %2 = icmp ult i64 %1, 3, !dbg !51
  br i1 %2, label %for.body.epil.preheader, label %for.body.preheader.new, !dbg !51

for.body.preheader.new:                           ; preds = %for.body.preheader
  %unroll_iter = and i64 %0, -4, !dbg !51
  br label %for.body, !dbg !51

for.cond.cleanup.loopexit.unr-lcssa:              ; preds = %for.body
  %lcmp.mod.not = icmp eq i64 %xtraiter, 0, !dbg !51
  br i1 %lcmp.mod.not, label %for.cond.cleanup, label %for.body.epil.preheader, !dbg !51

for.body.epil.preheader:                          ; preds = %for.cond.cleanup.loopexit.unr-lcssa, %for.body.preheader
  %store_forwarded.epil.init = phi i32 [ %load_initial, %for.body.preheader ], [ %mul.3, %for.cond.cleanup.loopexit.unr-lcssa ]
  %i.010.epil.init = phi i64 [ 1, %for.body.preheader ], [ %inc.3, %for.cond.cleanup.loopexit.unr-lcssa ]
  %lcmp.mod11 = icmp ne i64 %xtraiter, 0, !dbg !52
  tail call void @llvm.assume(i1 %lcmp.mod11), !dbg !52
  br label %for.body.epil, !dbg !52

for.body.epil:                                    ; preds = %for.body.epil, %for.body.epil.preheader
  %store_forwarded.epil = phi i32 [ %store_forwarded.epil.init, %for.body.epil.preheader ], [ %mul.epil, %for.body.epil ], !dbg !53
  %i.010.epil = phi i64 [ %i.010.epil.init, %for.body.epil.preheader ], [ %inc.epil, %for.body.epil ]
  %epil.iter = phi i64 [ 0, %for.body.epil.preheader ], [ %epil.iter.next, %for.body.epil ]
  %3 = getelementptr i32, ptr %v, i64 %i.010.epil, !dbg !53
  %4 = load i32, ptr %3, align 4, !dbg !54, !tbaa !8
  %mul.epil = mul nsw i32 %4, %store_forwarded.epil, !dbg !55
  store i32 %mul.epil, ptr %3, align 4, !dbg !56, !tbaa !8
  %inc.epil = add nuw nsw i64 %i.010.epil, 1, !dbg !57
  %epil.iter.next = add i64 %epil.iter, 1, !dbg !58
  %epil.iter.cmp.not = icmp eq i64 %epil.iter.next, %xtraiter, !dbg !58
  br i1 %epil.iter.cmp.not, label %for.cond.cleanup, label %for.body.epil, !dbg !58, !llvm.loop !59

for.cond.cleanup:                                 ; preds = %for.cond.cleanup.loopexit.unr-lcssa, %for.body.epil, %entry
  ret void, !dbg !61

for.body:                                         ; preds = %for.body, %for.body.preheader.new
  %store_forwarded = phi i32 [ %load_initial, %for.body.preheader.new ], [ %mul.3, %for.body ], !dbg !53
  %i.010 = phi i64 [ 1, %for.body.preheader.new ], [ %inc.3, %for.body ]
  %niter = phi i64 [ 0, %for.body.preheader.new ], [ %niter.next.3, %for.body ]
  %5 = getelementptr i32, ptr %v, i64 %i.010, !dbg !53
  %6 = load i32, ptr %5, align 4, !dbg !54, !tbaa !8
  %mul = mul nsw i32 %6, %store_forwarded, !dbg !62
  store i32 %mul, ptr %5, align 4, !dbg !63, !tbaa !8
  %7 = getelementptr i32, ptr %v, i64 %i.010, !dbg !53
  %8 = getelementptr i8, ptr %7, i64 4, !dbg !53
  %9 = load i32, ptr %8, align 4, !dbg !54, !tbaa !8
  %mul.1 = mul nsw i32 %9, %mul, !dbg !64
  store i32 %mul.1, ptr %8, align 4, !dbg !65, !tbaa !8
  %10 = getelementptr i32, ptr %v, i64 %i.010, !dbg !53
  %11 = getelementptr i8, ptr %10, i64 8, !dbg !53
  %12 = load i32, ptr %11, align 4, !dbg !54, !tbaa !8
  %mul.2 = mul nsw i32 %12, %mul.1, !dbg !66
  store i32 %mul.2, ptr %11, align 4, !dbg !67, !tbaa !8
  %13 = getelementptr i32, ptr %v, i64 %i.010, !dbg !53
  %14 = getelementptr i8, ptr %13, i64 12, !dbg !53
  %15 = load i32, ptr %14, align 4, !dbg !54, !tbaa !8
  %mul.3 = mul nsw i32 %15, %mul.2, !dbg !68
  store i32 %mul.3, ptr %14, align 4, !dbg !69, !tbaa !8
  %inc.3 = add nuw nsw i64 %i.010, 4, !dbg !70
  %niter.next.3 = add i64 %niter, 4, !dbg !71
  %niter.ncmp.3 = icmp eq i64 %niter.next.3, %unroll_iter, !dbg !71
  br i1 %niter.ncmp.3, label %for.cond.cleanup.loopexit.unr-lcssa, label %for.body, !dbg !71, !llvm.loop !72
}

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: write) uwtable
define dso_local void @clear(ptr noundef writeonly captures(none) %v, i64 noundef %n) local_unnamed_addr #2 !dbg !74 {
entry:
  %cmp3 = icmp sgt i64 %n, 0, !dbg !75
  br i1 %cmp3, label %for.body.preheader, label %for.cond.cleanup, !dbg !76

for.body.preheader:                               ; preds = %entry
  tail call void @llvm.memset.p0.i64(ptr align 1 %v, i8 0, i64 %n, i1 false), !dbg !77, !tbaa !78
  br label %for.cond.cleanup, !dbg !79

for.cond.cleanup:                                 ; preds = %for.body.preheader, %entry
  ret void, !dbg !79
}

; Function Attrs: nounwind uwtable
define dso_local void @again(i32 noundef %n) local_unnamed_addr #3 !dbg !80 {
entry:
  br label %top, !dbg !81

top:                                              ; preds = %top, %entry
  %n.addr.0 = phi i32 [ %n, %entry ], [ %dec, %top ]
  tail call void @use(i32 noundef %n.addr.0) #7, !dbg !82
  %dec = add nsw i32 %n.addr.0, -1, !dbg !83
  %tobool.not = icmp eq i32 %dec, 0, !dbg !84
  br i1 %tobool.not, label %if.end, label %top, !dbg !85

if.end:                                           ; preds = %top
  ret void, !dbg !86
}

declare !dbg !87 void @use(i32 noundef) local_unnamed_addr #4

; Function Attrs: nounwind uwtable
define dso_local void @twins(i32 noundef %n) local_unnamed_addr #3 !dbg !88 {
entry:
  %cmp13 = icmp sgt i32 %n, 0, !dbg !89
  br i1 %cmp13, label %for.body, label %for.cond.cleanup3, !dbg !90

for.body:                                         ; preds = %entry, %for.body
  %i.014 = phi i32 [ %inc, %for.body ], [ 0, %entry ]
  tail call void @use(i32 noundef %i.014) #7, !dbg !91
  %inc = add nuw nsw i32 %i.014, 1, !dbg !92
  %exitcond.not = icmp eq i32 %inc, %n, !dbg !93
  br i1 %exitcond.not, label %for.body4, label %for.body, !dbg !94, !llvm.loop !95

for.cond.cleanup3:                                ; preds = %for.body4, %entry
  ret void, !dbg !96

for.body4:                                        ; preds = %for.body, %for.body4
  %j.016 = phi i32 [ %inc6, %for.body4 ], [ 0, %for.body ]
  %sub = sub nsw i32 0, %j.016, !dbg !91
  tail call void @use(i32 noundef %sub) #7, !dbg !91
  %inc6 = add nuw nsw i32 %j.016, 1, !dbg !97
  %exitcond17.not = icmp eq i32 %inc6, %n, !dbg !98
  br i1 %exitcond17.not, label %for.cond.cleanup3, label %for.body4, !dbg !99, !llvm.loop !100
}

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #5

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write)
declare void @llvm.assume(i1 noundef) #6

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: write) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { nocallback nofree nounwind willreturn memory(argmem: write) }
attributes #6 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }
attributes #7 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "copies.c", directory: "/recorded", checksumkind: CSK_MD5, checksum: "029b1882222837e278f080d905d0c3b2")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 8, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 2}
!8 = !{!9, !9, i64 0}
!9 = !{!"int", !10, i64 0}
!10 = !{!"omnipotent char", !11, i64 0}
!11 = !{!"Simple C/C++ TBAA"}
!12 = distinct !DISubprogram(name: "scale_some", scope: !1, file: !1, line: 4, type: !13, scopeLine: 4, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!13 = !DISubroutineType(types: !14)
!14 = !{}
!15 = !DILocation(line: 2, column: 21, scope: !16, inlinedAt: !17, atomGroup: 12, atomRank: 1)
!16 = distinct !DISubprogram(name: "scale", scope: !1, file: !1, line: 1, type: !13, scopeLine: 1, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!17 = distinct !DILocation(line: 4, column: 43, scope: !12)
!18 = !DILocation(line: 2, column: 3, scope: !16, inlinedAt: !17, atomGroup: 13, atomRank: 1)
!19 = !DILocation(line: 2, column: 21, scope: !16, inlinedAt: !17, atomGroup: 2, atomRank: 1)
!20 = !DILocation(line: 2, column: 3, scope: !16, inlinedAt: !17)
!21 = !DILocation(line: 2, column: 27, scope: !16, inlinedAt: !17, atomGroup: 5, atomRank: 2)
!22 = !DILocation(line: 2, column: 31, scope: !16, inlinedAt: !17)
!23 = !DILocation(line: 2, column: 36, scope: !16, inlinedAt: !17)
!24 = !{!25}
!25 = distinct !{!25, !26, !"scale: %v"}
!26 = distinct !{!26, !"scale"}
!27 = !DILocation(line: 2, column: 36, scope: !16, inlinedAt: !17, atomGroup: 4, atomRank: 2)
!28 = !DILocation(line: 2, column: 36, scope: !16, inlinedAt: !17, atomGroup: 4, atomRank: 1)
!29 = !DILocation(line: 2, column: 3, scope: !16, inlinedAt: !17, atomGroup: 3, atomRank: 1)
!30 = distinct !{!30, !31, !32, !33}
!31 = !{!"llvm.loop.mustprogress"}
!32 = !{!"llvm.loop.isvectorized", i32 1}
!33 = !{!"llvm.loop.unroll.runtime.disable"}
!34 = distinct !{!34, !31, !33, !32}
!35 = !DILocation(line: 4, column: 56, scope: !12, atomGroup: 1, atomRank: 1)
!36 = distinct !DISubprogram(name: "scale_three", scope: !1, file: !1, line: 5, type: !13, scopeLine: 5, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!37 = !DILocation(line: 2, column: 36, scope: !16, inlinedAt: !38)
!38 = distinct !DILocation(line: 5, column: 37, scope: !36)
!39 = !{!40}
!40 = distinct !{!40, !41, !"scale: %v"}
!41 = distinct !{!41, !"scale"}
!42 = !DILocation(line: 2, column: 36, scope: !16, inlinedAt: !38, atomGroup: 4, atomRank: 2)
!43 = !DILocation(line: 2, column: 36, scope: !16, inlinedAt: !38, atomGroup: 4, atomRank: 1)
!44 = !DILocation(line: 2, column: 31, scope: !16, inlinedAt: !38)
!45 = !DILocation(line: 2, column: 36, scope: !16, inlinedAt: !38, atomGroup: 18, atomRank: 2)
!46 = !DILocation(line: 2, column: 36, scope: !16, inlinedAt: !38, atomGroup: 18, atomRank: 1)
!47 = !DILocation(line: 5, column: 50, scope: !36, atomGroup: 1, atomRank: 1)
!48 = distinct !DISubprogram(name: "chain", scope: !1, file: !1, line: 7, type: !13, scopeLine: 7, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!49 = !DILocation(line: 8, column: 22, scope: !48, atomGroup: 22, atomRank: 1)
!50 = !DILocation(line: 8, column: 3, scope: !48, atomGroup: 23, atomRank: 1)
!51 = !DILocation(line: 8, column: 3, scope: !48)
!52 = !DILocation(line: 8, column: 3, scope: !48, atomGroup: 3, atomRank: 1)
!53 = !DILocation(line: 8, column: 39, scope: !48)
!54 = !DILocation(line: 8, column: 50, scope: !48)
!55 = !DILocation(line: 8, column: 48, scope: !48, atomGroup: 30, atomRank: 2)
!56 = !DILocation(line: 8, column: 37, scope: !48, atomGroup: 30, atomRank: 1)
!57 = !DILocation(line: 8, column: 28, scope: !48, atomGroup: 31, atomRank: 2)
!58 = !DILocation(line: 8, column: 3, scope: !48, atomGroup: 33, atomRank: 1)
!59 = distinct !{!59, !60}
!60 = !{!"llvm.loop.unroll.disable"}
!61 = !DILocation(line: 9, column: 1, scope: !48, atomGroup: 7, atomRank: 1)
!62 = !DILocation(line: 8, column: 48, scope: !48, atomGroup: 4, atomRank: 2)
!63 = !DILocation(line: 8, column: 37, scope: !48, atomGroup: 4, atomRank: 1)
!64 = !DILocation(line: 8, column: 48, scope: !48, atomGroup: 34, atomRank: 2)
!65 = !DILocation(line: 8, column: 37, scope: !48, atomGroup: 34, atomRank: 1)
!66 = !DILocation(line: 8, column: 48, scope: !48, atomGroup: 38, atomRank: 2)
!67 = !DILocation(line: 8, column: 37, scope: !48, atomGroup: 38, atomRank: 1)
!68 = !DILocation(line: 8, column: 48, scope: !48, atomGroup: 42, atomRank: 2)
!69 = !DILocation(line: 8, column: 37, scope: !48, atomGroup: 42, atomRank: 1)
!70 = !DILocation(line: 8, column: 28, scope: !48, atomGroup: 43, atomRank: 2)
!71 = !DILocation(line: 8, column: 3, scope: !48, atomGroup: 45, atomRank: 1)
!72 = distinct !{!72, !51, !73, !31}
!73 = !DILocation(line: 8, column: 53, scope: !48)
!74 = distinct !DISubprogram(name: "clear", scope: !1, file: !1, line: 11, type: !13, scopeLine: 11, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!75 = !DILocation(line: 12, column: 22, scope: !74, atomGroup: 24, atomRank: 1)
!76 = !DILocation(line: 12, column: 3, scope: !74, atomGroup: 25, atomRank: 1)
!77 = !DILocation(line: 12, column: 37, scope: !74, atomGroup: 4, atomRank: 1)
!78 = !{!10, !10, i64 0}
!79 = !DILocation(line: 13, column: 1, scope: !74, atomGroup: 7, atomRank: 1)
!80 = distinct !DISubprogram(name: "again", scope: !1, file: !1, line: 16, type: !13, scopeLine: 16, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!81 = !DILocation(line: 16, column: 19, scope: !80)
!82 = !DILocation(line: 18, column: 3, scope: !80)
!83 = !DILocation(line: 19, column: 7, scope: !80, atomGroup: 1, atomRank: 2)
!84 = !DILocation(line: 19, column: 7, scope: !80, atomGroup: 2, atomRank: 2)
!85 = !DILocation(line: 19, column: 7, scope: !80, atomGroup: 2, atomRank: 1)
!86 = !DILocation(line: 20, column: 1, scope: !80, atomGroup: 4, atomRank: 1)
!87 = !DISubprogram(name: "use", scope: !1, file: !1, line: 15, type: !13, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!88 = distinct !DISubprogram(name: "twins", scope: !1, file: !1, line: 23, type: !13, scopeLine: 23, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!89 = !DILocation(line: 23, column: 21, scope: !88, atomGroup: 26, atomRank: 1)
!90 = !DILocation(line: 23, column: 21, scope: !88, atomGroup: 27, atomRank: 1)
!91 = !DILocation(line: 23, column: 21, scope: !88)
!92 = !DILocation(line: 23, column: 21, scope: !88, atomGroup: 4, atomRank: 2)
!93 = !DILocation(line: 23, column: 21, scope: !88, atomGroup: 2, atomRank: 1)
!94 = !DILocation(line: 23, column: 21, scope: !88, atomGroup: 3, atomRank: 1)
!95 = distinct !{!95, !91, !91, !31}
!96 = !DILocation(line: 23, column: 30, scope: !88, atomGroup: 11, atomRank: 1)
!97 = !DILocation(line: 23, column: 21, scope: !88, atomGroup: 9, atomRank: 2)
!98 = !DILocation(line: 23, column: 21, scope: !88, atomGroup: 7, atomRank: 1)
!99 = !DILocation(line: 23, column: 21, scope: !88, atomGroup: 8, atomRank: 1)
!100 = distinct !{!100, !91, !91, !31}
