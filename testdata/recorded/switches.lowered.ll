; ModuleID = 'switches.c'
source_filename = "switches.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind uwtable
define dso_local void @scalable(ptr noalias noundef %v, i32 noundef %n) #0 !dbg !12 {
entry:
  %v.addr = alloca ptr, align 8
  %n.addr = alloca i32, align 4
  %i = alloca i32, align 4
  store ptr %v, ptr %v.addr, align 8, !tbaa !23
    #dbg_declare(ptr %v.addr, !19, !DIExpression(), !26)
  store i32 %n, ptr %n.addr, align 4, !tbaa !8
    #dbg_declare(ptr %n.addr, !20, !DIExpression(), !27)
  call void @llvm.lifetime.start.p0(ptr %i) #2, !dbg !28
    #dbg_declare(ptr %i, !21, !DIExpression(), !29)
  store i32 0, ptr %i, align 4, !dbg !30, !tbaa !8
  br label %for.cond, !dbg !28

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i32, ptr %i, align 4, !dbg !31, !tbaa !8
  %1 = load i32, ptr %n.addr, align 4, !dbg !33, !tbaa !8
  %cmp = icmp slt i32 %0, %1, !dbg !34
  br i1 %cmp, label %for.body, label %for.cond.cleanup, !dbg !35

for.cond.cleanup:                                 ; preds = %for.cond
  call void @llvm.lifetime.end.p0(ptr %i) #2, !dbg !36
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
  ret void, !dbg !53
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: nounwind uwtable
define dso_local void @fixed(ptr noalias noundef %v, i32 noundef %n) #0 !dbg !54 {
entry:
  %v.addr = alloca ptr, align 8
  %n.addr = alloca i32, align 4
  %i = alloca i32, align 4
  store ptr %v, ptr %v.addr, align 8, !tbaa !23
    #dbg_declare(ptr %v.addr, !56, !DIExpression(), !60)
  store i32 %n, ptr %n.addr, align 4, !tbaa !8
    #dbg_declare(ptr %n.addr, !57, !DIExpression(), !61)
  call void @llvm.lifetime.start.p0(ptr %i) #2, !dbg !62
    #dbg_declare(ptr %i, !58, !DIExpression(), !63)
  store i32 0, ptr %i, align 4, !dbg !64, !tbaa !8
  br label %for.cond, !dbg !62

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i32, ptr %i, align 4, !dbg !65, !tbaa !8
  %1 = load i32, ptr %n.addr, align 4, !dbg !67, !tbaa !8
  %cmp = icmp slt i32 %0, %1, !dbg !68
  br i1 %cmp, label %for.body, label %for.cond.cleanup, !dbg !69

for.cond.cleanup:                                 ; preds = %for.cond
  call void @llvm.lifetime.end.p0(ptr %i) #2, !dbg !70
  br label %for.end

for.body:                                         ; preds = %for.cond
  %2 = load ptr, ptr %v.addr, align 8, !dbg !71, !tbaa !23
  %3 = load i32, ptr %i, align 4, !dbg !72, !tbaa !8
  %idxprom = sext i32 %3 to i64, !dbg !71
  %arrayidx = getelementptr inbounds i32, ptr %2, i64 %idxprom, !dbg !71
  %4 = load i32, ptr %arrayidx, align 4, !dbg !73, !tbaa !8
  %add = add nsw i32 %4, 3, !dbg !74
  store i32 %add, ptr %arrayidx, align 4, !dbg !75, !tbaa !8
  br label %for.inc, !dbg !76

for.inc:                                          ; preds = %for.body
  %5 = load i32, ptr %i, align 4, !dbg !77, !tbaa !8
  %inc = add nsw i32 %5, 1, !dbg !78
  store i32 %inc, ptr %i, align 4, !dbg !79, !tbaa !8
  br label %for.cond, !dbg !70, !llvm.loop !80

for.end:                                          ; preds = %for.cond.cleanup
  ret void, !dbg !85
}

; Function Attrs: nounwind uwtable
define dso_local void @whole(ptr noalias noundef %v, i32 noundef %n) #0 !dbg !86 {
entry:
  %v.addr = alloca ptr, align 8
  %n.addr = alloca i32, align 4
  %i = alloca i32, align 4
  store ptr %v, ptr %v.addr, align 8, !tbaa !23
    #dbg_declare(ptr %v.addr, !88, !DIExpression(), !92)
  store i32 %n, ptr %n.addr, align 4, !tbaa !8
    #dbg_declare(ptr %n.addr, !89, !DIExpression(), !93)
  call void @llvm.lifetime.start.p0(ptr %i) #2, !dbg !94
    #dbg_declare(ptr %i, !90, !DIExpression(), !95)
  store i32 0, ptr %i, align 4, !dbg !96, !tbaa !8
  br label %for.cond, !dbg !94

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i32, ptr %i, align 4, !dbg !97, !tbaa !8
  %1 = load i32, ptr %n.addr, align 4, !dbg !99, !tbaa !8
  %cmp = icmp slt i32 %0, %1, !dbg !100
  br i1 %cmp, label %for.body, label %for.cond.cleanup, !dbg !101

for.cond.cleanup:                                 ; preds = %for.cond
  call void @llvm.lifetime.end.p0(ptr %i) #2, !dbg !102
  br label %for.end

for.body:                                         ; preds = %for.cond
  %2 = load ptr, ptr %v.addr, align 8, !dbg !103, !tbaa !23
  %3 = load i32, ptr %i, align 4, !dbg !104, !tbaa !8
  %idxprom = sext i32 %3 to i64, !dbg !103
  %arrayidx = getelementptr inbounds i32, ptr %2, i64 %idxprom, !dbg !103
  %4 = load i32, ptr %arrayidx, align 4, !dbg !105, !tbaa !8
  %add = add nsw i32 %4, 3, !dbg !106
  store i32 %add, ptr %arrayidx, align 4, !dbg !107, !tbaa !8
  br label %for.inc, !dbg !108

for.inc:                                          ; preds = %for.body
  %5 = load i32, ptr %i, align 4, !dbg !109, !tbaa !8
  %inc = add nsw i32 %5, 1, !dbg !110
  store i32 %inc, ptr %i, align 4, !dbg !111, !tbaa !8
  br label %for.cond, !dbg !102, !llvm.loop !112

for.end:                                          ; preds = %for.cond.cleanup
  ret void, !dbg !116
}

attributes #0 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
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
!12 = distinct !DISubprogram(name: "scalable", scope: !1, file: !1, line: 1, type: !13, scopeLine: 1, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !18, keyInstructions: true)
!13 = !DISubroutineType(types: !14)
!14 = !{null, !15, !17}
!15 = !DIDerivedType(tag: DW_TAG_restrict_type, baseType: !16)
!16 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !17, size: 64)
!17 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!18 = !{!19, !20, !21}
!19 = !DILocalVariable(name: "v", arg: 1, scope: !12, file: !1, line: 1, type: !15)
!20 = !DILocalVariable(name: "n", arg: 2, scope: !12, file: !1, line: 1, type: !17)
!21 = !DILocalVariable(name: "i", scope: !22, file: !1, line: 3, type: !17)
!22 = distinct !DILexicalBlock(scope: !12, file: !1, line: 3, column: 3)
!23 = !{!24, !24, i64 0}
!24 = !{!"p1 int", !25, i64 0}
!25 = !{!"any pointer", !10, i64 0}
!26 = !DILocation(line: 1, column: 29, scope: !12)
!27 = !DILocation(line: 1, column: 36, scope: !12)
!28 = !DILocation(line: 3, column: 8, scope: !22)
!29 = !DILocation(line: 3, column: 12, scope: !22)
!30 = !DILocation(line: 3, column: 12, scope: !22, atomGroup: 1, atomRank: 1)
!31 = !DILocation(line: 3, column: 19, scope: !32)
!32 = distinct !DILexicalBlock(scope: !22, file: !1, line: 3, column: 3)
!33 = !DILocation(line: 3, column: 23, scope: !32)
!34 = !DILocation(line: 3, column: 21, scope: !32, atomGroup: 2, atomRank: 1)
!35 = !DILocation(line: 3, column: 3, scope: !22, atomGroup: 3, atomRank: 1)
!36 = !DILocation(line: 3, column: 3, scope: !32)
!37 = !DILocation(line: 3, column: 31, scope: !32)
!38 = !DILocation(line: 3, column: 33, scope: !32)
!39 = !DILocation(line: 3, column: 36, scope: !32)
!40 = !DILocation(line: 3, column: 36, scope: !32, atomGroup: 4, atomRank: 2)
!41 = !DILocation(line: 3, column: 36, scope: !32, atomGroup: 4, atomRank: 1)
!42 = !DILocation(line: 3, column: 31, scope: !32, atomGroup: 6, atomRank: 1)
!43 = !DILocation(line: 3, column: 27, scope: !32)
!44 = !DILocation(line: 3, column: 27, scope: !32, atomGroup: 5, atomRank: 2)
!45 = !DILocation(line: 3, column: 27, scope: !32, atomGroup: 5, atomRank: 1)
!46 = distinct !{!46, !47, !48, !49, !50, !51, !52}
!47 = !DILocation(line: 3, column: 3, scope: !22)
!48 = !DILocation(line: 3, column: 39, scope: !22)
!49 = !{!"llvm.loop.mustprogress"}
!50 = !{!"llvm.loop.vectorize.width", i32 4}
!51 = !{!"llvm.loop.vectorize.scalable.enable", i1 true}
!52 = !{!"llvm.loop.vectorize.enable", i1 true}
!53 = !DILocation(line: 4, column: 1, scope: !12, atomGroup: 7, atomRank: 1)
!54 = distinct !DISubprogram(name: "fixed", scope: !1, file: !1, line: 5, type: !13, scopeLine: 5, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !55, keyInstructions: true)
!55 = !{!56, !57, !58}
!56 = !DILocalVariable(name: "v", arg: 1, scope: !54, file: !1, line: 5, type: !15)
!57 = !DILocalVariable(name: "n", arg: 2, scope: !54, file: !1, line: 5, type: !17)
!58 = !DILocalVariable(name: "i", scope: !59, file: !1, line: 7, type: !17)
!59 = distinct !DILexicalBlock(scope: !54, file: !1, line: 7, column: 3)
!60 = !DILocation(line: 5, column: 26, scope: !54)
!61 = !DILocation(line: 5, column: 33, scope: !54)
!62 = !DILocation(line: 7, column: 8, scope: !59)
!63 = !DILocation(line: 7, column: 12, scope: !59)
!64 = !DILocation(line: 7, column: 12, scope: !59, atomGroup: 1, atomRank: 1)
!65 = !DILocation(line: 7, column: 19, scope: !66)
!66 = distinct !DILexicalBlock(scope: !59, file: !1, line: 7, column: 3)
!67 = !DILocation(line: 7, column: 23, scope: !66)
!68 = !DILocation(line: 7, column: 21, scope: !66, atomGroup: 2, atomRank: 1)
!69 = !DILocation(line: 7, column: 3, scope: !59, atomGroup: 3, atomRank: 1)
!70 = !DILocation(line: 7, column: 3, scope: !66)
!71 = !DILocation(line: 7, column: 31, scope: !66)
!72 = !DILocation(line: 7, column: 33, scope: !66)
!73 = !DILocation(line: 7, column: 36, scope: !66)
!74 = !DILocation(line: 7, column: 36, scope: !66, atomGroup: 4, atomRank: 2)
!75 = !DILocation(line: 7, column: 36, scope: !66, atomGroup: 4, atomRank: 1)
!76 = !DILocation(line: 7, column: 31, scope: !66, atomGroup: 6, atomRank: 1)
!77 = !DILocation(line: 7, column: 27, scope: !66)
!78 = !DILocation(line: 7, column: 27, scope: !66, atomGroup: 5, atomRank: 2)
!79 = !DILocation(line: 7, column: 27, scope: !66, atomGroup: 5, atomRank: 1)
!80 = distinct !{!80, !81, !82, !49, !83, !50, !84, !52}
!81 = !DILocation(line: 7, column: 3, scope: !59)
!82 = !DILocation(line: 7, column: 39, scope: !59)
!83 = !{!"llvm.loop.vectorize.predicate.enable", i1 false}
!84 = !{!"llvm.loop.vectorize.scalable.enable", i1 false}
!85 = !DILocation(line: 8, column: 1, scope: !54, atomGroup: 7, atomRank: 1)
!86 = distinct !DISubprogram(name: "whole", scope: !1, file: !1, line: 9, type: !13, scopeLine: 9, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !87, keyInstructions: true)
!87 = !{!88, !89, !90}
!88 = !DILocalVariable(name: "v", arg: 1, scope: !86, file: !1, line: 9, type: !15)
!89 = !DILocalVariable(name: "n", arg: 2, scope: !86, file: !1, line: 9, type: !17)
!90 = !DILocalVariable(name: "i", scope: !91, file: !1, line: 11, type: !17)
!91 = distinct !DILexicalBlock(scope: !86, file: !1, line: 11, column: 3)
!92 = !DILocation(line: 9, column: 26, scope: !86)
!93 = !DILocation(line: 9, column: 33, scope: !86)
!94 = !DILocation(line: 11, column: 8, scope: !91)
!95 = !DILocation(line: 11, column: 12, scope: !91)
!96 = !DILocation(line: 11, column: 12, scope: !91, atomGroup: 1, atomRank: 1)
!97 = !DILocation(line: 11, column: 19, scope: !98)
!98 = distinct !DILexicalBlock(scope: !91, file: !1, line: 11, column: 3)
!99 = !DILocation(line: 11, column: 23, scope: !98)
!100 = !DILocation(line: 11, column: 21, scope: !98, atomGroup: 2, atomRank: 1)
!101 = !DILocation(line: 11, column: 3, scope: !91, atomGroup: 3, atomRank: 1)
!102 = !DILocation(line: 11, column: 3, scope: !98)
!103 = !DILocation(line: 11, column: 31, scope: !98)
!104 = !DILocation(line: 11, column: 33, scope: !98)
!105 = !DILocation(line: 11, column: 36, scope: !98)
!106 = !DILocation(line: 11, column: 36, scope: !98, atomGroup: 4, atomRank: 2)
!107 = !DILocation(line: 11, column: 36, scope: !98, atomGroup: 4, atomRank: 1)
!108 = !DILocation(line: 11, column: 31, scope: !98, atomGroup: 6, atomRank: 1)
!109 = !DILocation(line: 11, column: 27, scope: !98)
!110 = !DILocation(line: 11, column: 27, scope: !98, atomGroup: 5, atomRank: 2)
!111 = !DILocation(line: 11, column: 27, scope: !98, atomGroup: 5, atomRank: 1)
!112 = distinct !{!112, !113, !114, !49, !115}
!113 = !DILocation(line: 11, column: 3, scope: !91)
!114 = !DILocation(line: 11, column: 39, scope: !91)
!115 = !{!"llvm.loop.distribute.enable", i1 false}
!116 = !DILocation(line: 12, column: 1, scope: !86, atomGroup: 7, atomRank: 1)
