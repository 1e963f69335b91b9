; ModuleID = 'hinted.c'
source_filename = "hinted.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @obeyed(ptr noalias noundef captures(none) %v, i32 noundef %n) local_unnamed_addr #0 !dbg !12 {
entry:
  %cmp3 = icmp sgt i32 %n, 0, !dbg !15
  br i1 %cmp3, label %for.body.preheader, label %for.cond.cleanup, !dbg !16

for.body.preheader:                               ; preds = %entry
  %wide.trip.count = zext nneg i32 %n to i64, !dbg !17
  %min.iters.check = icmp eq i32 %n, 1, !dbg !18
  br i1 %min.iters.check, label %for.body.preheader6, label %vector.ph, !dbg !18

vector.ph:                                        ; preds = %for.body.preheader
  %n.vec = and i64 %wide.trip.count, 2147483646
  br label %vector.body, !dbg !18

vector.body:                                      ; preds = %vector.body, %vector.ph
  %index = phi i64 [ 0, %vector.ph ], [ %index.next, %vector.body ], !dbg !19
  %0 = getelementptr inbounds nuw i32, ptr %v, i64 %index, !dbg !20
  %wide.load = load <2 x i32>, ptr %0, align 4, !dbg !21, !tbaa !8
  %1 = add nsw <2 x i32> %wide.load, splat (i32 3), !dbg !22
  store <2 x i32> %1, ptr %0, align 4, !dbg !23, !tbaa !8
  %index.next = add nuw i64 %index, 2, !dbg !19
  %2 = icmp eq i64 %index.next, %n.vec, !dbg !24
  br i1 %2, label %middle.block, label %vector.body, !dbg !24, !llvm.loop !25

middle.block:                                     ; preds = %vector.body
  %cmp.n = icmp eq i64 %n.vec, %wide.trip.count, !dbg !24
  br i1 %cmp.n, label %for.cond.cleanup, label %for.body.preheader6, !dbg !24

for.body.preheader6:                              ; preds = %for.body.preheader, %middle.block
  %indvars.iv.ph = phi i64 [ 0, %for.body.preheader ], [ %n.vec, %middle.block ]
  br label %for.body, !dbg !24

for.cond.cleanup:                                 ; preds = %for.body, %middle.block, %entry
  ret void, !dbg !29

for.body:                                         ; preds = %for.body.preheader6, %for.body
  %indvars.iv = phi i64 [ %indvars.iv.next, %for.body ], [ %indvars.iv.ph, %for.body.preheader6 ]
  %arrayidx = getelementptr inbounds nuw i32, ptr %v, i64 %indvars.iv, !dbg !20
  %3 = load i32, ptr %arrayidx, align 4, !dbg !21, !tbaa !8
  %add = add nsw i32 %3, 3, !dbg !22
  store i32 %add, ptr %arrayidx, align 4, !dbg !23, !tbaa !8
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1, !dbg !19
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count, !dbg !17
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.body, !dbg !24, !llvm.loop !30
}

; Function Attrs: nounwind uwtable
define dso_local void @waiting(i32 noundef %n) local_unnamed_addr #1 !dbg !31 {
entry:
  %cmp3 = icmp sgt i32 %n, 0, !dbg !32
  br i1 %cmp3, label %for.body, label %for.cond.cleanup, !dbg !33

for.cond.cleanup:                                 ; preds = %for.body, %entry
  ret void, !dbg !34

for.body:                                         ; preds = %entry, %for.body
  %i.04 = phi i32 [ %inc, %for.body ], [ 0, %entry ]
  tail call void @use(i32 noundef %i.04) #4, !dbg !35
  %inc = add nuw nsw i32 %i.04, 1, !dbg !36
  %exitcond.not = icmp eq i32 %inc, %n, !dbg !37
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.body, !dbg !38, !llvm.loop !39
}

declare !dbg !46 void @use(i32 noundef) local_unnamed_addr #2

; Function Attrs: nounwind uwtable
define dso_local void @lost(i32 noundef %n) local_unnamed_addr #1 !dbg !47 {
entry:
  %cmp3 = icmp sgt i32 %n, 0, !dbg !48
  br i1 %cmp3, label %for.body.preheader, label %for.cond.cleanup, !dbg !49

for.body.preheader:                               ; preds = %entry
  %xtraiter = and i32 %n, 1, !dbg !50
  %0 = icmp eq i32 %n, 1, !dbg !50
  br i1 %0, label %for.body.epil.preheader, label %for.body.preheader.new, !dbg !50

for.body.preheader.new:                           ; preds = %for.body.preheader
  %unroll_iter = and i32 %n, 2147483646, !dbg !50
  br label %for.body, !dbg !50

for.cond.cleanup.loopexit.unr-lcssa:              ; preds = %for.body
  %lcmp.mod.not = icmp eq i32 %xtraiter, 0, !dbg !50
  br i1 %lcmp.mod.not, label %for.cond.cleanup, label %for.body.epil.preheader, !dbg !50

for.body.epil.preheader:                          ; preds = %for.cond.cleanup.loopexit.unr-lcssa, %for.body.preheader
  %i.04.epil.init = phi i32 [ 0, %for.body.preheader ], [ %inc.1, %for.cond.cleanup.loopexit.unr-lcssa ]
  %lcmp.mod5 = icmp ne i32 %xtraiter, 0, !dbg !51
  tail call void @llvm.assume(i1 %lcmp.mod5), !dbg !51
  tail call void @use(i32 noundef %i.04.epil.init) #4, !dbg !52
  br label %for.cond.cleanup, !dbg !53

for.cond.cleanup:                                 ; preds = %for.body.epil.preheader, %for.cond.cleanup.loopexit.unr-lcssa, %entry
  ret void, !dbg !53

for.body:                                         ; preds = %for.body, %for.body.preheader.new
  %i.04 = phi i32 [ 0, %for.body.preheader.new ], [ %inc.1, %for.body ]
  %niter = phi i32 [ 0, %for.body.preheader.new ], [ %niter.next.1, %for.body ]
  tail call void @use(i32 noundef %i.04) #4, !dbg !52
  %inc = or disjoint i32 %i.04, 1, !dbg !54
  tail call void @use(i32 noundef %inc) #4, !dbg !52
  %inc.1 = add nuw nsw i32 %i.04, 2, !dbg !55
  %niter.next.1 = add i32 %niter, 2, !dbg !56
  %niter.ncmp.1 = icmp eq i32 %niter.next.1, %unroll_iter, !dbg !56
  br i1 %niter.ncmp.1, label %for.cond.cleanup.loopexit.unr-lcssa, label %for.body, !dbg !56, !llvm.loop !57
}

; Function Attrs: nounwind uwtable
define dso_local void @misspelled(i32 noundef %n) local_unnamed_addr #1 !dbg !60 {
entry:
  %cmp3 = icmp sgt i32 %n, 0, !dbg !61
  br i1 %cmp3, label %for.body, label %for.cond.cleanup, !dbg !62

for.cond.cleanup:                                 ; preds = %for.body, %entry
  ret void, !dbg !63

for.body:                                         ; preds = %entry, %for.body
  %i.04 = phi i32 [ %inc, %for.body ], [ 0, %entry ]
  tail call void @use(i32 noundef %i.04) #4, !dbg !64
  %inc = add nuw nsw i32 %i.04, 1, !dbg !65
  %exitcond.not = icmp eq i32 %inc, %n, !dbg !66
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.body, !dbg !67, !llvm.loop !68
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write)
declare void @llvm.assume(i1 noundef) #3

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }
attributes #4 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "hinted.c", directory: "/recorded", checksumkind: CSK_MD5, checksum: "6362e6a3ed9f01935aa07cc46cd1997e")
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
!12 = distinct !DISubprogram(name: "obeyed", scope: !1, file: !1, line: 2, type: !13, scopeLine: 2, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!13 = !DISubroutineType(types: !14)
!14 = !{}
!15 = !DILocation(line: 4, column: 21, scope: !12, atomGroup: 8, atomRank: 1)
!16 = !DILocation(line: 4, column: 3, scope: !12, atomGroup: 9, atomRank: 1)
!17 = !DILocation(line: 4, column: 21, scope: !12, atomGroup: 2, atomRank: 1)
!18 = !DILocation(line: 4, column: 3, scope: !12)
!19 = !DILocation(line: 4, column: 27, scope: !12, atomGroup: 5, atomRank: 2)
!20 = !DILocation(line: 4, column: 31, scope: !12)
!21 = !DILocation(line: 4, column: 36, scope: !12)
!22 = !DILocation(line: 4, column: 36, scope: !12, atomGroup: 4, atomRank: 2)
!23 = !DILocation(line: 4, column: 36, scope: !12, atomGroup: 4, atomRank: 1)
!24 = !DILocation(line: 4, column: 3, scope: !12, atomGroup: 3, atomRank: 1)
!25 = distinct !{!25, !26, !27, !28}
!26 = !{!"llvm.loop.mustprogress"}
!27 = !{!"llvm.loop.isvectorized", i32 1}
!28 = !{!"llvm.loop.unroll.runtime.disable"}
!29 = !DILocation(line: 5, column: 1, scope: !12, atomGroup: 7, atomRank: 1)
!30 = distinct !{!30, !26, !28, !27}
!31 = distinct !DISubprogram(name: "waiting", scope: !1, file: !1, line: 6, type: !13, scopeLine: 6, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!32 = !DILocation(line: 8, column: 21, scope: !31, atomGroup: 10, atomRank: 1)
!33 = !DILocation(line: 8, column: 3, scope: !31, atomGroup: 11, atomRank: 1)
!34 = !DILocation(line: 9, column: 1, scope: !31, atomGroup: 6, atomRank: 1)
!35 = !DILocation(line: 8, column: 31, scope: !31)
!36 = !DILocation(line: 8, column: 27, scope: !31, atomGroup: 4, atomRank: 2)
!37 = !DILocation(line: 8, column: 21, scope: !31, atomGroup: 2, atomRank: 1)
!38 = !DILocation(line: 8, column: 3, scope: !31, atomGroup: 3, atomRank: 1)
!39 = distinct !{!39, !40, !41, !26, !42, !43}
!40 = !DILocation(line: 8, column: 3, scope: !31)
!41 = !DILocation(line: 8, column: 36, scope: !31)
!42 = !{!"llvm.loop.vectorize.enable", i1 true}
!43 = !{!"llvm.loop.vectorize.followup_all", !40, !41, !26, !44, !45}
!44 = !{!"llvm.loop.isvectorized"}
!45 = !{!"llvm.loop.unroll.count", i32 2}
!46 = !DISubprogram(name: "use", scope: !1, file: !1, line: 1, type: !13, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!47 = distinct !DISubprogram(name: "lost", scope: !1, file: !1, line: 10, type: !13, scopeLine: 10, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!48 = !DILocation(line: 12, column: 21, scope: !47, atomGroup: 12, atomRank: 1)
!49 = !DILocation(line: 12, column: 3, scope: !47, atomGroup: 13, atomRank: 1)
!50 = !DILocation(line: 12, column: 3, scope: !47)
!51 = !DILocation(line: 12, column: 3, scope: !47, atomGroup: 3, atomRank: 1)
!52 = !DILocation(line: 12, column: 31, scope: !47)
!53 = !DILocation(line: 13, column: 1, scope: !47, atomGroup: 6, atomRank: 1)
!54 = !DILocation(line: 12, column: 27, scope: !47, atomGroup: 4, atomRank: 2)
!55 = !DILocation(line: 12, column: 27, scope: !47, atomGroup: 19, atomRank: 2)
!56 = !DILocation(line: 12, column: 3, scope: !47, atomGroup: 21, atomRank: 1)
!57 = distinct !{!57, !50, !58, !26, !59}
!58 = !DILocation(line: 12, column: 36, scope: !47)
!59 = !{!"llvm.loop.unroll.disable"}
!60 = distinct !DISubprogram(name: "misspelled", scope: !1, file: !1, line: 14, type: !13, scopeLine: 14, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!61 = !DILocation(line: 16, column: 21, scope: !60, atomGroup: 14, atomRank: 1)
!62 = !DILocation(line: 16, column: 3, scope: !60, atomGroup: 15, atomRank: 1)
!63 = !DILocation(line: 17, column: 1, scope: !60, atomGroup: 6, atomRank: 1)
!64 = !DILocation(line: 16, column: 31, scope: !60)
!65 = !DILocation(line: 16, column: 27, scope: !60, atomGroup: 4, atomRank: 2)
!66 = !DILocation(line: 16, column: 21, scope: !60, atomGroup: 2, atomRank: 1)
!67 = !DILocation(line: 16, column: 3, scope: !60, atomGroup: 3, atomRank: 1)
!68 = distinct !{!68, !69, !70, !26}
!69 = !DILocation(line: 16, column: 3, scope: !60)
!70 = !DILocation(line: 16, column: 36, scope: !60)
