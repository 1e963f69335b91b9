; ModuleID = 'nest.c'
source_filename = "nest.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind uwtable
define dso_local void @rows(i32 noundef %n) local_unnamed_addr #0 !dbg !12 {
entry:
  %cmp13 = icmp sgt i32 %n, 0, !dbg !15
  br i1 %cmp13, label %for.cond1.preheader, label %for.cond.cleanup, !dbg !16

for.cond1.preheader:                              ; preds = %entry, %for.cond1.preheader
  %y.014 = phi i32 [ %add.1, %for.cond1.preheader ], [ 0, %entry ]
  tail call void @use(i32 noundef %y.014) #2, !dbg !17
  %add.1 = add nuw nsw i32 %y.014, 1, !dbg !18
  tail call void @use(i32 noundef %add.1) #2, !dbg !17
  %exitcond.not = icmp eq i32 %add.1, %n, !dbg !19
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.cond1.preheader, !dbg !20, !llvm.loop !21

for.cond.cleanup:                                 ; preds = %for.cond1.preheader, %entry
  ret void, !dbg !25
}

declare !dbg !26 void @use(i32 noundef) local_unnamed_addr #1

; Function Attrs: nounwind uwtable
define dso_local void @halve(ptr noundef %v) local_unnamed_addr #0 !dbg !27 {
entry:
  %call5 = tail call i32 @over(ptr noundef %v) #2, !dbg !28
  %tobool.not6 = icmp eq i32 %call5, 0, !dbg !29
  br i1 %tobool.not6, label %while.end, label %for.cond.preheader, !dbg !30

for.cond.preheader:                               ; preds = %entry, %for.cond.preheader
  %0 = load <2 x i32>, ptr %v, align 4, !dbg !31, !tbaa !8
  %1 = ashr <2 x i32> %0, splat (i32 1), !dbg !32
  store <2 x i32> %1, ptr %v, align 4, !dbg !33, !tbaa !8
  %call = tail call i32 @over(ptr noundef nonnull %v) #2, !dbg !28
  %tobool.not = icmp eq i32 %call, 0, !dbg !34
  br i1 %tobool.not, label %while.end, label %for.cond.preheader, !dbg !35

while.end:                                        ; preds = %for.cond.preheader, %entry
  ret void, !dbg !36
}

declare !dbg !37 i32 @over(ptr noundef) local_unnamed_addr #1

attributes #0 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "nest.c", directory: "/recorded", checksumkind: CSK_MD5, checksum: "7367ddcaa617f10cea97f910071e18fc")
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
!12 = distinct !DISubprogram(name: "rows", scope: !1, file: !1, line: 2, type: !13, scopeLine: 2, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!13 = !DISubroutineType(types: !14)
!14 = !{}
!15 = !DILocation(line: 3, column: 21, scope: !12, atomGroup: 14, atomRank: 1)
!16 = !DILocation(line: 3, column: 3, scope: !12, atomGroup: 15, atomRank: 1)
!17 = !DILocation(line: 4, column: 33, scope: !12)
!18 = !DILocation(line: 4, column: 39, scope: !12)
!19 = !DILocation(line: 3, column: 21, scope: !12, atomGroup: 2, atomRank: 1)
!20 = !DILocation(line: 3, column: 3, scope: !12, atomGroup: 3, atomRank: 1)
!21 = distinct !{!21, !22, !23, !24}
!22 = !DILocation(line: 3, column: 3, scope: !12)
!23 = !DILocation(line: 4, column: 42, scope: !12)
!24 = !{!"llvm.loop.mustprogress"}
!25 = !DILocation(line: 5, column: 1, scope: !12, atomGroup: 11, atomRank: 1)
!26 = !DISubprogram(name: "use", scope: !1, file: !1, line: 1, type: !13, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!27 = distinct !DISubprogram(name: "halve", scope: !1, file: !1, line: 8, type: !13, scopeLine: 8, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!28 = !DILocation(line: 11, column: 9, scope: !27)
!29 = !DILocation(line: 11, column: 9, scope: !27, atomGroup: 21, atomRank: 2)
!30 = !DILocation(line: 11, column: 9, scope: !27, atomGroup: 21, atomRank: 1)
!31 = !DILocation(line: 12, column: 36, scope: !27)
!32 = !DILocation(line: 12, column: 36, scope: !27, atomGroup: 5, atomRank: 2)
!33 = !DILocation(line: 12, column: 36, scope: !27, atomGroup: 5, atomRank: 1)
!34 = !DILocation(line: 11, column: 9, scope: !27, atomGroup: 1, atomRank: 2)
!35 = !DILocation(line: 11, column: 9, scope: !27, atomGroup: 1, atomRank: 1)
!36 = !DILocation(line: 15, column: 1, scope: !27, atomGroup: 9, atomRank: 1)
!37 = !DISubprogram(name: "over", scope: !1, file: !1, line: 7, type: !13, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
