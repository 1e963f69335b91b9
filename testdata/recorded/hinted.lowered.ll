; ModuleID = 'hinted.c'
source_filename = "hinted.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind uwtable
define dso_local void @obeyed(ptr noalias noundef %v, i32 noundef %n) #0 !dbg !12 {
entry:
  %v.addr = alloca ptr, align 8
  %n.addr = alloca i32, align 4
  %i = alloca i32, align 4
  store ptr %v, ptr %v.addr, align 8, !tbaa !23
    #dbg_declare(ptr %v.addr, !19, !DIExpression(), !26)
  store i32 %n, ptr %n.addr, align 4, !tbaa !8
    #dbg_declare(ptr %n.addr, !20, !DIExpression(), !27)
  call void @llvm.lifetime.start.p0(ptr %i) #3, !dbg !28
    #dbg_declare(ptr %i, !21, !DIExpression(), !29)
  store i32 0, ptr %i, align 4, !dbg !30, !tbaa !8
  br label %for.cond, !dbg !28

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i32, ptr %i, align 4, !dbg !31, !tbaa !8
  %1 = load i32, ptr %n.addr, align 4, !dbg !33, !tbaa !8
  %cmp = icmp slt i32 %0, %1, !dbg !34
  br i1 %cmp, label %for.body, label %for.cond.cleanup, !dbg !35

for.cond.cleanup:                                 ; preds = %for.cond
  call void @llvm.lifetime.end.p0(ptr %i) #3, !dbg !36
  br label %for.end

for.body:                                         ; preds = %for.cond
  %2 = load ptr, ptr %v.addr, align 8, !dbg !37, !tbaa !23
  %3 = load i32, ptr %i, align 4, !dbg !38, !tbaa !8
  %idxprom = sext i32 %3 to i64, !dbg !37
  %arrayidx = getelementptr inbounds i32, ptr %2, i64 %idxprom, !dbg !37
  %4 = load i32, ptr %arrayidx, align 4, !dbg !39, !tbaa !8
  %add = add nsw i32 %4, 3, !dbg !40
  store i32 %add, ptr %arrayidx, align 4, !dbg !41, !tbaa !8
  br label %for.inc, !dbg !42

for.inc:                                          ; preds = %for.body
  %5 = load i32, ptr %i, align 4, !dbg !43, !tbaa !8
  %inc = add nsw i32 %5, 1, !dbg !44
  store i32 %inc, ptr %i, align 4, !dbg !45, !tbaa !8
  br label %for.cond, !dbg !36, !llvm.loop !46

for.end:                                          ; preds = %for.cond.cleanup
  ret void, !dbg !54
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: nounwind uwtable
define dso_local void @waiting(i32 noundef %n) #0 !dbg !55 {
entry:
  %n.addr = alloca i32, align 4
  %i = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4, !tbaa !8
    #dbg_declare(ptr %n.addr, !59, !DIExpression(), !62)
  call void @llvm.lifetime.start.p0(ptr %i) #3, !dbg !63
    #dbg_declare(ptr %i, !60, !DIExpression(), !64)
  store i32 0, ptr %i, align 4, !dbg !65, !tbaa !8
  br label %for.cond, !dbg !63

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i32, ptr %i, align 4, !dbg !66, !tbaa !8
  %1 = load i32, ptr %n.addr, align 4, !dbg !68, !tbaa !8
  %cmp = icmp slt i32 %0, %1, !dbg !69
  br i1 %cmp, label %for.body, label %for.cond.cleanup, !dbg !70

for.cond.cleanup:                                 ; preds = %for.cond
  call void @llvm.lifetime.end.p0(ptr %i) #3, !dbg !71
  br label %for.end

for.body:                                         ; preds = %for.cond
  %2 = load i32, ptr %i, align 4, !dbg !72, !tbaa !8
  call void @use(i32 noundef %2), !dbg !73
  br label %for.inc, !dbg !74

for.inc:                                          ; preds = %for.body
  %3 = load i32, ptr %i, align 4, !dbg !75, !tbaa !8
  %inc = add nsw i32 %3, 1, !dbg !76
  store i32 %inc, ptr %i, align 4, !dbg !77, !tbaa !8
  br label %for.cond, !dbg !71, !llvm.loop !78

for.end:                                          ; preds = %for.cond.cleanup
  ret void, !dbg !84
}

declare !dbg !85 void @use(i32 noundef) #2

; Function Attrs: nounwind uwtable
define dso_local void @lost(i32 noundef %n) #0 !dbg !86 {
entry:
  %n.addr = alloca i32, align 4
  %i = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4, !tbaa !8
    #dbg_declare(ptr %n.addr, !88, !DIExpression(), !91)
  call void @llvm.lifetime.start.p0(ptr %i) #3, !dbg !92
    #dbg_declare(ptr %i, !89, !DIExpression(), !93)
  store i32 0, ptr %i, align 4, !dbg !94, !tbaa !8
  br label %for.cond, !dbg !92

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i32, ptr %i, align 4, !dbg !95, !tbaa !8
  %1 = load i32, ptr %n.addr, align 4, !dbg !97, !tbaa !8
  %cmp = icmp slt i32 %0, %1, !dbg !98
  br i1 %cmp, label %for.body, label %for.cond.cleanup, !dbg !99

for.cond.cleanup:                                 ; preds = %for.cond
  call void @llvm.lifetime.end.p0(ptr %i) #3, !dbg !100
  br label %for.end

for.body:                                         ; preds = %for.cond
  %2 = load i32, ptr %i, align 4, !dbg !101, !tbaa !8
  call void @use(i32 noundef %2), !dbg !102
  br label %for.inc, !dbg !103

for.inc:                                          ; preds = %for.body
  %3 = load i32, ptr %i, align 4, !dbg !104, !tbaa !8
  %inc = add nsw i32 %3, 1, !dbg !105
  store i32 %inc, ptr %i, align 4, !dbg !106, !tbaa !8
  br label %for.cond, !dbg !100, !llvm.loop !107

for.end:                                          ; preds = %for.cond.cleanup
  ret void, !dbg !110
}

; Function Attrs: nounwind uwtable
define dso_local void @misspelled(i32 noundef %n) #0 !dbg !111 {
entry:
  %n.addr = alloca i32, align 4
  %i = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4, !tbaa !8
    #dbg_declare(ptr %n.addr, !113, !DIExpression(), !116)
  call void @llvm.lifetime.start.p0(ptr %i) #3, !dbg !117
    #dbg_declare(ptr %i, !114, !DIExpression(), !118)
  store i32 0, ptr %i, align 4, !dbg !119, !tbaa !8
  br label %for.cond, !dbg !117

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i32, ptr %i, align 4, !dbg !120, !tbaa !8
  %1 = load i32, ptr %n.addr, align 4, !dbg !122, !tbaa !8
  %cmp = icmp slt i32 %0, %1, !dbg !123
  br i1 %cmp, label %for.body, label %for.cond.cleanup, !dbg !124

for.cond.cleanup:                                 ; preds = %for.cond
  call void @llvm.lifetime.end.p0(ptr %i) #3, !dbg !125
  br label %for.end

for.body:                                         ; preds = %for.cond
  %2 = load i32, ptr %i, align 4, !dbg !126, !tbaa !8
  call void @use(i32 noundef %2), !dbg !127
  br label %for.inc, !dbg !128

for.inc:                                          ; preds = %for.body
  %3 = load i32, ptr %i, align 4, !dbg !129, !tbaa !8
  %inc = add nsw i32 %3, 1, !dbg !130
  store i32 %inc, ptr %i, align 4, !dbg !131, !tbaa !8
  br label %for.cond, !dbg !125, !llvm.loop !132

for.end:                                          ; preds = %for.cond.cleanup
  ret void, !dbg !135
}

attributes #0 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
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
!12 = distinct !DISubprogram(name: "obeyed", scope: !1, file: !1, line: 2, type: !13, scopeLine: 2, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !18, keyInstructions: true)
!13 = !DISubroutineType(types: !14)
!14 = !{null, !15, !17}
!15 = !DIDerivedType(tag: DW_TAG_restrict_type, baseType: !16)
!16 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !17, size: 64)
!17 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!18 = !{!19, !20, !21}
!19 = !DILocalVariable(name: "v", arg: 1, scope: !12, file: !1, line: 2, type: !15)
!20 = !DILocalVariable(name: "n", arg: 2, scope: !12, file: !1, line: 2, type: !17)
!21 = !DILocalVariable(name: "i", scope: !22, file: !1, line: 4, type: !17)
!22 = distinct !DILexicalBlock(scope: !12, file: !1, line: 4, column: 3)
!23 = !{!24, !24, i64 0}
!24 = !{!"p1 int", !25, i64 0}
!25 = !{!"any pointer", !10, i64 0}
!26 = !DILocation(line: 2, column: 27, scope: !12)
!27 = !DILocation(line: 2, column: 34, scope: !12)
!28 = !DILocation(line: 4, column: 8, scope: !22)
!29 = !DILocation(line: 4, column: 12, scope: !22)
!30 = !DILocation(line: 4, column: 12, scope: !22, atomGroup: 1, atomRank: 1)
!31 = !DILocation(line: 4, column: 19, scope: !32)
!32 = distinct !DILexicalBlock(scope: !22, file: !1, line: 4, column: 3)
!33 = !DILocation(line: 4, column: 23, scope: !32)
!34 = !DILocation(line: 4, column: 21, scope: !32, atomGroup: 2, atomRank: 1)
!35 = !DILocation(line: 4, column: 3, scope: !22, atomGroup: 3, atomRank: 1)
!36 = !DILocation(line: 4, column: 3, scope: !32)
!37 = !DILocation(line: 4, column: 31, scope: !32)
!38 = !DILocation(line: 4, column: 33, scope: !32)
!39 = !DILocation(line: 4, column: 36, scope: !32)
!40 = !DILocation(line: 4, column: 36, scope: !32, atomGroup: 4, atomRank: 2)
!41 = !DILocation(line: 4, column: 36, scope: !32, atomGroup: 4, atomRank: 1)
!42 = !DILocation(line: 4, column: 31, scope: !32, atomGroup: 6, atomRank: 1)
!43 = !DILocation(line: 4, column: 27, scope: !32)
!44 = !DILocation(line: 4, column: 27, scope: !32, atomGroup: 5, atomRank: 2)
!45 = !DILocation(line: 4, column: 27, scope: !32, atomGroup: 5, atomRank: 1)
!46 = distinct !{!46, !47, !48, !49, !50, !51, !52, !53}
!47 = !DILocation(line: 4, column: 3, scope: !22)
!48 = !DILocation(line: 4, column: 39, scope: !22)
!49 = !{!"llvm.loop.mustprogress"}
!50 = !{!"llvm.loop.vectorize.width", i32 2}
!51 = !{!"llvm.loop.vectorize.scalable.enable", i1 false}
!52 = !{!"llvm.loop.interleave.count", i32 1}
!53 = !{!"llvm.loop.vectorize.enable", i1 true}
!54 = !DILocation(line: 5, column: 1, scope: !12, atomGroup: 7, atomRank: 1)
!55 = distinct !DISubprogram(name: "waiting", scope: !1, file: !1, line: 6, type: !56, scopeLine: 6, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !58, keyInstructions: true)
!56 = !DISubroutineType(types: !57)
!57 = !{null, !17}
!58 = !{!59, !60}
!59 = !DILocalVariable(name: "n", arg: 1, scope: !55, file: !1, line: 6, type: !17)
!60 = !DILocalVariable(name: "i", scope: !61, file: !1, line: 8, type: !17)
!61 = distinct !DILexicalBlock(scope: !55, file: !1, line: 8, column: 3)
!62 = !DILocation(line: 6, column: 18, scope: !55)
!63 = !DILocation(line: 8, column: 8, scope: !61)
!64 = !DILocation(line: 8, column: 12, scope: !61)
!65 = !DILocation(line: 8, column: 12, scope: !61, atomGroup: 1, atomRank: 1)
!66 = !DILocation(line: 8, column: 19, scope: !67)
!67 = distinct !DILexicalBlock(scope: !61, file: !1, line: 8, column: 3)
!68 = !DILocation(line: 8, column: 23, scope: !67)
!69 = !DILocation(line: 8, column: 21, scope: !67, atomGroup: 2, atomRank: 1)
!70 = !DILocation(line: 8, column: 3, scope: !61, atomGroup: 3, atomRank: 1)
!71 = !DILocation(line: 8, column: 3, scope: !67)
!72 = !DILocation(line: 8, column: 35, scope: !67)
!73 = !DILocation(line: 8, column: 31, scope: !67)
!74 = !DILocation(line: 8, column: 31, scope: !67, atomGroup: 5, atomRank: 1)
!75 = !DILocation(line: 8, column: 27, scope: !67)
!76 = !DILocation(line: 8, column: 27, scope: !67, atomGroup: 4, atomRank: 2)
!77 = !DILocation(line: 8, column: 27, scope: !67, atomGroup: 4, atomRank: 1)
!78 = distinct !{!78, !79, !80, !49, !53, !81}
!79 = !DILocation(line: 8, column: 3, scope: !61)
!80 = !DILocation(line: 8, column: 36, scope: !61)
!81 = !{!"llvm.loop.vectorize.followup_all", !79, !80, !49, !82, !83}
!82 = !{!"llvm.loop.isvectorized"}
!83 = !{!"llvm.loop.unroll.count", i32 2}
!84 = !DILocation(line: 9, column: 1, scope: !55, atomGroup: 6, atomRank: 1)
!85 = !DISubprogram(name: "use", scope: !1, file: !1, line: 1, type: !56, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!86 = distinct !DISubprogram(name: "lost", scope: !1, file: !1, line: 10, type: !56, scopeLine: 10, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !87, keyInstructions: true)
!87 = !{!88, !89}
!88 = !DILocalVariable(name: "n", arg: 1, scope: !86, file: !1, line: 10, type: !17)
!89 = !DILocalVariable(name: "i", scope: !90, file: !1, line: 12, type: !17)
!90 = distinct !DILexicalBlock(scope: !86, file: !1, line: 12, column: 3)
!91 = !DILocation(line: 10, column: 15, scope: !86)
!92 = !DILocation(line: 12, column: 8, scope: !90)
!93 = !DILocation(line: 12, column: 12, scope: !90)
!94 = !DILocation(line: 12, column: 12, scope: !90, atomGroup: 1, atomRank: 1)
!95 = !DILocation(line: 12, column: 19, scope: !96)
!96 = distinct !DILexicalBlock(scope: !90, file: !1, line: 12, column: 3)
!97 = !DILocation(line: 12, column: 23, scope: !96)
!98 = !DILocation(line: 12, column: 21, scope: !96, atomGroup: 2, atomRank: 1)
!99 = !DILocation(line: 12, column: 3, scope: !90, atomGroup: 3, atomRank: 1)
!100 = !DILocation(line: 12, column: 3, scope: !96)
!101 = !DILocation(line: 12, column: 35, scope: !96)
!102 = !DILocation(line: 12, column: 31, scope: !96)
!103 = !DILocation(line: 12, column: 31, scope: !96, atomGroup: 5, atomRank: 1)
!104 = !DILocation(line: 12, column: 27, scope: !96)
!105 = !DILocation(line: 12, column: 27, scope: !96, atomGroup: 4, atomRank: 2)
!106 = !DILocation(line: 12, column: 27, scope: !96, atomGroup: 4, atomRank: 1)
!107 = distinct !{!107, !108, !109, !49, !83}
!108 = !DILocation(line: 12, column: 3, scope: !90)
!109 = !DILocation(line: 12, column: 36, scope: !90)
!110 = !DILocation(line: 13, column: 1, scope: !86, atomGroup: 6, atomRank: 1)
!111 = distinct !DISubprogram(name: "misspelled", scope: !1, file: !1, line: 14, type: !56, scopeLine: 14, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !112, keyInstructions: true)
!112 = !{!113, !114}
!113 = !DILocalVariable(name: "n", arg: 1, scope: !111, file: !1, line: 14, type: !17)
!114 = !DILocalVariable(name: "i", scope: !115, file: !1, line: 16, type: !17)
!115 = distinct !DILexicalBlock(scope: !111, file: !1, line: 16, column: 3)
!116 = !DILocation(line: 14, column: 21, scope: !111)
!117 = !DILocation(line: 16, column: 8, scope: !115)
!118 = !DILocation(line: 16, column: 12, scope: !115)
!119 = !DILocation(line: 16, column: 12, scope: !115, atomGroup: 1, atomRank: 1)
!120 = !DILocation(line: 16, column: 19, scope: !121)
!121 = distinct !DILexicalBlock(scope: !115, file: !1, line: 16, column: 3)
!122 = !DILocation(line: 16, column: 23, scope: !121)
!123 = !DILocation(line: 16, column: 21, scope: !121, atomGroup: 2, atomRank: 1)
!124 = !DILocation(line: 16, column: 3, scope: !115, atomGroup: 3, atomRank: 1)
!125 = !DILocation(line: 16, column: 3, scope: !121)
!126 = !DILocation(line: 16, column: 35, scope: !121)
!127 = !DILocation(line: 16, column: 31, scope: !121)
!128 = !DILocation(line: 16, column: 31, scope: !121, atomGroup: 5, atomRank: 1)
!129 = !DILocation(line: 16, column: 27, scope: !121)
!130 = !DILocation(line: 16, column: 27, scope: !121, atomGroup: 4, atomRank: 2)
!131 = !DILocation(line: 16, column: 27, scope: !121, atomGroup: 4, atomRank: 1)
!132 = distinct !{!132, !133, !134, !49}
!133 = !DILocation(line: 16, column: 3, scope: !115)
!134 = !DILocation(line: 16, column: 36, scope: !115)
!135 = !DILocation(line: 17, column: 1, scope: !111, atomGroup: 6, atomRank: 1)
