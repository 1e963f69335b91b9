; ModuleID = 'switches.c'
source_filename = "switches.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @scalable(ptr noalias noundef captures(none) %v, i32 noundef %n) local_unnamed_addr #0 !dbg !12 {
entry:
  %cmp3 = icmp sgt i32 %n, 0, !dbg !15
  br i1 %cmp3, label %for.body.preheader, label %for.cond.cleanup, !dbg !16

for.body.preheader:                               ; preds = %entry
  %wide.trip.count = zext nneg i32 %n to i64, !dbg !17
  %min.iters.check = icmp ult i32 %n, 8, !dbg !18
  br i1 %min.iters.check, label %for.body.preheader7, label %vector.ph, !dbg !18

vector.ph:                                        ; preds = %for.body.preheader
  %n.vec = and i64 %wide.trip.count, 2147483640
  br label %vector.body, !dbg !18

vector.body:                                      ; preds = %vector.body, %vector.ph
  %index = phi i64 [ 0, %vector.ph ], [ %index.next, %vector.body ], !dbg !19
  %0 = getelementptr inbounds nuw i32, ptr %v, i64 %index, !dbg !20
  %1 = getelementptr inbounds nuw i8, ptr %0, i64 16, !dbg !21
  %wide.load = load <4 x i32>, ptr %0, align 4, !dbg !21, !tbaa !8
  %wide.load6 = load <4 x i32>, ptr %1, align 4, !dbg !21, !tbaa !8
  %2 = add nsw <4 x i32> %wide.load, splat (i32 3), !dbg !22
  %3 = add nsw <4 x i32> %wide.load6, splat (i32 3), !dbg !22
  store <4 x i32> %2, ptr %0, align 4, !dbg !23, !tbaa !8
  store <4 x i32> %3, ptr %1, align 4, !dbg !23, !tbaa !8
  %index.next = add nuw i64 %index, 8, !dbg !19
  %4 = icmp eq i64 %index.next, %n.vec, !dbg !24
  br i1 %4, label %middle.block, label %vector.body, !dbg !24, !llvm.loop !25

middle.block:                                     ; preds = %vector.body
  %cmp.n = icmp eq i64 %n.vec, %wide.trip.count, !dbg !24
  br i1 %cmp.n, label %for.cond.cleanup, label %for.body.preheader7, !dbg !24

for.body.preheader7:                              ; preds = %for.body.preheader, %middle.block
  %indvars.iv.ph = phi i64 [ 0, %for.body.preheader ], [ %n.vec, %middle.block ]
  br label %for.body, !dbg !24

for.cond.cleanup:                                 ; preds = %for.body, %middle.block, %entry
  ret void, !dbg !29

for.body:                                         ; preds = %for.body.preheader7, %for.body
  %indvars.iv = phi i64 [ %indvars.iv.next, %for.body ], [ %indvars.iv.ph, %for.body.preheader7 ]
  %arrayidx = getelementptr inbounds nuw i32, ptr %v, i64 %indvars.iv, !dbg !20
  %5 = load i32, ptr %arrayidx, align 4, !dbg !21, !tbaa !8
  %add = add nsw i32 %5, 3, !dbg !22
  store i32 %add, ptr %arrayidx, align 4, !dbg !23, !tbaa !8
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1, !dbg !19
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count, !dbg !17
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.body, !dbg !24, !llvm.loop !30
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @fixed(ptr noalias noundef captures(none) %v, i32 noundef %n) local_unnamed_addr #0 !dbg !31 {
entry:
  %cmp3 = icmp sgt i32 %n, 0, !dbg !32
  br i1 %cmp3, label %for.body.preheader, label %for.cond.cleanup, !dbg !33

for.body.preheader:                               ; preds = %entry
  %wide.trip.count = zext nneg i32 %n to i64, !dbg !34
  %min.iters.check = icmp ult i32 %n, 8, !dbg !35
  br i1 %min.iters.check, label %for.body.preheader7, label %vector.ph, !dbg !35

vector.ph:                                        ; preds = %for.body.preheader
  %n.vec = and i64 %wide.trip.count, 2147483640
  br label %vector.body, !dbg !35

vector.body:                                      ; preds = %vector.body, %vector.ph
  %index = phi i64 [ 0, %vector.ph ], [ %index.next, %vector.body ], !dbg !36
  %0 = getelementptr inbounds nuw i32, ptr %v, i64 %index, !dbg !37
  %1 = getelementptr inbounds nuw i8, ptr %0, i64 16, !dbg !38
  %wide.load = load <4 x i32>, ptr %0, align 4, !dbg !38, !tbaa !8
  %wide.load6 = load <4 x i32>, ptr %1, align 4, !dbg !38, !tbaa !8
  %2 = add nsw <4 x i32> %wide.load, splat (i32 3), !dbg !39
  %3 = add nsw <4 x i32> %wide.load6, splat (i32 3), !dbg !39
  store <4 x i32> %2, ptr %0, align 4, !dbg !40, !tbaa !8
  store <4 x i32> %3, ptr %1, align 4, !dbg !40, !tbaa !8
  %index.next = add nuw i64 %index, 8, !dbg !36
  %4 = icmp eq i64 %index.next, %n.vec, !dbg !41
  br i1 %4, label %middle.block, label %vector.body, !dbg !41, !llvm.loop !42

middle.block:                                     ; preds = %vector.body
  %cmp.n = icmp eq i64 %n.vec, %wide.trip.count, !dbg !41
  br i1 %cmp.n, label %for.cond.cleanup, label %for.body.preheader7, !dbg !41

for.body.preheader7:                              ; preds = %for.body.preheader, %middle.block
  %indvars.iv.ph = phi i64 [ 0, %for.body.preheader ], [ %n.vec, %middle.block ]
  br label %for.body, !dbg !41

for.cond.cleanup:                                 ; preds = %for.body, %middle.block, %entry
  ret void, !dbg !43

for.body:                                         ; preds = %for.body.preheader7, %for.body
  %indvars.iv = phi i64 [ %indvars.iv.next, %for.body ], [ %indvars.iv.ph, %for.body.preheader7 ]
  %arrayidx = getelementptr inbounds nuw i32, ptr %v, i64 %indvars.iv, !dbg !37
  %5 = load i32, ptr %arrayidx, align 4, !dbg !38, !tbaa !8
  %add = add nsw i32 %5, 3, !dbg !39
  store i32 %add, ptr %arrayidx, align 4, !dbg !40, !tbaa !8
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1, !dbg !36
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count, !dbg !34
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.body, !dbg !41, !llvm.loop !44
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @whole(ptr noalias noundef captures(none) %v, i32 noundef %n) local_unnamed_addr #0 !dbg !45 {
entry:
  %cmp3 = icmp sgt i32 %n, 0, !dbg !46
  br i1 %cmp3, label %for.body.preheader, label %for.cond.cleanup, !dbg !47

for.body.preheader:                               ; preds = %entry
  %wide.trip.count = zext nneg i32 %n to i64, !dbg !48
  %min.iters.check = icmp ult i32 %n, 8, !dbg !49
  br i1 %min.iters.check, label %for.body.preheader7, label %vector.ph, !dbg !49

vector.ph:                                        ; preds = %for.body.preheader
  %n.vec = and i64 %wide.trip.count, 2147483640
  br label %vector.body, !dbg !49

vector.body:                                      ; preds = %vector.body, %vector.ph
  %index = phi i64 [ 0, %vector.ph ], [ %index.next, %vector.body ], !dbg !50
  %0 = getelementptr inbounds nuw i32, ptr %v, i64 %index, !dbg !51
  %1 = getelementptr inbounds nuw i8, ptr %0, i64 16, !dbg !52
  %wide.load = load <4 x i32>, ptr %0, align 4, !dbg !52, !tbaa !8
  %wide.load6 = load <4 x i32>, ptr %1, align 4, !dbg !52, !tbaa !8
  %2 = add nsw <4 x i32> %wide.load, splat (i32 3), !dbg !53
  %3 = add nsw <4 x i32> %wide.load6, splat (i32 3), !dbg !53
  store <4 x i32> %2, ptr %0, align 4, !dbg !54, !tbaa !8
  store <4 x i32> %3, ptr %1, align 4, !dbg !54, !tbaa !8
  %index.next = add nuw i64 %index, 8, !dbg !50
  %4 = icmp eq i64 %index.next, %n.vec, !dbg !55
  br i1 %4, label %middle.block, label %vector.body, !dbg !55, !llvm.loop !56

middle.block:                                     ; preds = %vector.body
  %cmp.n = icmp eq i64 %n.vec, %wide.trip.count, !dbg !55
  br i1 %cmp.n, label %for.cond.cleanup, label %for.body.preheader7, !dbg !55

for.body.preheader7:                              ; preds = %for.body.preheader, %middle.block
  %indvars.iv.ph = phi i64 [ 0, %for.body.preheader ], [ %n.vec, %middle.block ]
  br label %for.body, !dbg !55

for.cond.cleanup:                                 ; preds = %for.body, %middle.block, %entry
  ret void, !dbg !58

for.body:                                         ; preds = %for.body.preheader7, %for.body
  %indvars.iv = phi i64 [ %indvars.iv.next, %for.body ], [ %indvars.iv.ph, %for.body.preheader7 ]
  %arrayidx = getelementptr inbounds nuw i32, ptr %v, i64 %indvars.iv, !dbg !51
  %5 = load i32, ptr %arrayidx, align 4, !dbg !52, !tbaa !8
  %add = add nsw i32 %5, 3, !dbg !53
  store i32 %add, ptr %arrayidx, align 4, !dbg !54, !tbaa !8
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1, !dbg !50
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count, !dbg !48
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.body, !dbg !55, !llvm.loop !59
}

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "switches.c", directory: "/recorded", checksumkind: CSK_MD5, checksum: "6b0a1071a2c7234ee27984cf6fb19f1f")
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
!12 = distinct !DISubprogram(name: "scalable", scope: !1, file: !1, line: 1, type: !13, scopeLine: 1, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!13 = !DISubroutineType(types: !14)
!14 = !{}
!15 = !DILocation(line: 3, column: 21, scope: !12, atomGroup: 8, atomRank: 1)
!16 = !DILocation(line: 3, column: 3, scope: !12, atomGroup: 9, atomRank: 1)
!17 = !DILocation(line: 3, column: 21, scope: !12, atomGroup: 2, atomRank: 1)
!18 = !DILocation(line: 3, column: 3, scope: !12)
!19 = !DILocation(line: 3, column: 27, scope: !12, atomGroup: 5, atomRank: 2)
!20 = !DILocation(line: 3, column: 31, scope: !12)
!21 = !DILocation(line: 3, column: 36, scope: !12)
!22 = !DILocation(line: 3, column: 36, scope: !12, atomGroup: 4, atomRank: 2)
!23 = !DILocation(line: 3, column: 36, scope: !12, atomGroup: 4, atomRank: 1)
!24 = !DILocation(line: 3, column: 3, scope: !12, atomGroup: 3, atomRank: 1)
!25 = distinct !{!25, !26, !27, !28}
!26 = !{!"llvm.loop.mustprogress"}
!27 = !{!"llvm.loop.isvectorized", i32 1}
!28 = !{!"llvm.loop.unroll.runtime.disable"}
!29 = !DILocation(line: 4, column: 1, scope: !12, atomGroup: 7, atomRank: 1)
!30 = distinct !{!30, !26, !28, !27}
!31 = distinct !DISubprogram(name: "fixed", scope: !1, file: !1, line: 5, type: !13, scopeLine: 5, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!32 = !DILocation(line: 7, column: 21, scope: !31, atomGroup: 10, atomRank: 1)
!33 = !DILocation(line: 7, column: 3, scope: !31, atomGroup: 11, atomRank: 1)
!34 = !DILocation(line: 7, column: 21, scope: !31, atomGroup: 2, atomRank: 1)
!35 = !DILocation(line: 7, column: 3, scope: !31)
!36 = !DILocation(line: 7, column: 27, scope: !31, atomGroup: 5, atomRank: 2)
!37 = !DILocation(line: 7, column: 31, scope: !31)
!38 = !DILocation(line: 7, column: 36, scope: !31)
!39 = !DILocation(line: 7, column: 36, scope: !31, atomGroup: 4, atomRank: 2)
!40 = !DILocation(line: 7, column: 36, scope: !31, atomGroup: 4, atomRank: 1)
!41 = !DILocation(line: 7, column: 3, scope: !31, atomGroup: 3, atomRank: 1)
!42 = distinct !{!42, !26, !27, !28}
!43 = !DILocation(line: 8, column: 1, scope: !31, atomGroup: 7, atomRank: 1)
!44 = distinct !{!44, !26, !28, !27}
!45 = distinct !DISubprogram(name: "whole", scope: !1, file: !1, line: 9, type: !13, scopeLine: 9, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!46 = !DILocation(line: 11, column: 21, scope: !45, atomGroup: 12, atomRank: 1)
!47 = !DILocation(line: 11, column: 3, scope: !45, atomGroup: 13, atomRank: 1)
!48 = !DILocation(line: 11, column: 21, scope: !45, atomGroup: 2, atomRank: 1)
!49 = !DILocation(line: 11, column: 3, scope: !45)
!50 = !DILocation(line: 11, column: 27, scope: !45, atomGroup: 5, atomRank: 2)
!51 = !DILocation(line: 11, column: 31, scope: !45)
!52 = !DILocation(line: 11, column: 36, scope: !45)
!53 = !DILocation(line: 11, column: 36, scope: !45, atomGroup: 4, atomRank: 2)
!54 = !DILocation(line: 11, column: 36, scope: !45, atomGroup: 4, atomRank: 1)
!55 = !DILocation(line: 11, column: 3, scope: !45, atomGroup: 3, atomRank: 1)
!56 = distinct !{!56, !26, !57, !27, !28}
!57 = !{!"llvm.loop.distribute.enable", i1 false}
!58 = !DILocation(line: 12, column: 1, scope: !45, atomGroup: 7, atomRank: 1)
!59 = distinct !{!59, !26, !57, !28, !27}
