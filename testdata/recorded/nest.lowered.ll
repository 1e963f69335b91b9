; ModuleID = 'nest.c'
source_filename = "nest.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind uwtable
define dso_local void @rows(i32 noundef %n) #0 !dbg !12 {
entry:
  %n.addr = alloca i32, align 4
  %y = alloca i32, align 4
  %cleanup.dest.slot = alloca i32, align 4
  %x = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4, !tbaa !8
    #dbg_declare(ptr %n.addr, !17, !DIExpression(), !23)
  call void @llvm.lifetime.start.p0(ptr %y) #3, !dbg !24
    #dbg_declare(ptr %y, !18, !DIExpression(), !25)
  store i32 0, ptr %y, align 4, !dbg !26, !tbaa !8
  br label %for.cond, !dbg !24

for.cond:                                         ; preds = %for.inc5, %entry
  %0 = load i32, ptr %y, align 4, !dbg !27, !tbaa !8
  %1 = load i32, ptr %n.addr, align 4, !dbg !28, !tbaa !8
  %cmp = icmp slt i32 %0, %1, !dbg !29
  br i1 %cmp, label %for.body, label %for.cond.cleanup, !dbg !30

for.cond.cleanup:                                 ; preds = %for.cond
  store i32 2, ptr %cleanup.dest.slot, align 4
  call void @llvm.lifetime.end.p0(ptr %y) #3, !dbg !31
  br label %for.end7

for.body:                                         ; preds = %for.cond
  call void @llvm.lifetime.start.p0(ptr %x) #3, !dbg !32
    #dbg_declare(ptr %x, !20, !DIExpression(), !33)
  store i32 0, ptr %x, align 4, !dbg !34, !tbaa !8
  br label %for.cond1, !dbg !32

for.cond1:                                        ; preds = %for.inc, %for.body
  %2 = load i32, ptr %x, align 4, !dbg !35, !tbaa !8
  %cmp2 = icmp slt i32 %2, 2, !dbg !37
  br i1 %cmp2, label %for.body4, label %for.cond.cleanup3, !dbg !38

for.cond.cleanup3:                                ; preds = %for.cond1
  store i32 5, ptr %cleanup.dest.slot, align 4
  call void @llvm.lifetime.end.p0(ptr %x) #3, !dbg !39
  br label %for.end

for.body4:                                        ; preds = %for.cond1
  %3 = load i32, ptr %x, align 4, !dbg !40, !tbaa !8
  %4 = load i32, ptr %y, align 4, !dbg !41, !tbaa !8
  %add = add nsw i32 %3, %4, !dbg !42
  call void @use(i32 noundef %add), !dbg !43
  br label %for.inc, !dbg !44

for.inc:                                          ; preds = %for.body4
  %5 = load i32, ptr %x, align 4, !dbg !45, !tbaa !8
  %inc = add nsw i32 %5, 1, !dbg !46
  store i32 %inc, ptr %x, align 4, !dbg !47, !tbaa !8
  br label %for.cond1, !dbg !39, !llvm.loop !48

for.end:                                          ; preds = %for.cond.cleanup3
  br label %for.inc5, !dbg !52

for.inc5:                                         ; preds = %for.end
  %6 = load i32, ptr %y, align 4, !dbg !53, !tbaa !8
  %inc6 = add nsw i32 %6, 1, !dbg !54
  store i32 %inc6, ptr %y, align 4, !dbg !55, !tbaa !8
  br label %for.cond, !dbg !31, !llvm.loop !56

for.end7:                                         ; preds = %for.cond.cleanup
  ret void, !dbg !59
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

declare !dbg !60 void @use(i32 noundef) #2

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: nounwind uwtable
define dso_local void @halve(ptr noundef %v) #0 !dbg !61 {
entry:
  %v.addr = alloca ptr, align 8
  %x = alloca i32, align 4
  store ptr %v, ptr %v.addr, align 8, !tbaa !68
    #dbg_declare(ptr %v.addr, !66, !DIExpression(), !71)
  call void @llvm.lifetime.start.p0(ptr %x) #3, !dbg !72
    #dbg_declare(ptr %x, !67, !DIExpression(), !73)
  br label %while.cond, !dbg !74

while.cond:                                       ; preds = %if.end, %entry
  br label %while.body, !dbg !74

while.body:                                       ; preds = %while.cond
  %0 = load ptr, ptr %v.addr, align 8, !dbg !75, !tbaa !68
  %call = call i32 @over(ptr noundef %0), !dbg !78
  %tobool = icmp ne i32 %call, 0, !dbg !79
  br i1 %tobool, label %if.then, label %if.else, !dbg !80

if.then:                                          ; preds = %while.body
  store i32 0, ptr %x, align 4, !dbg !81, !tbaa !8
  br label %for.cond, !dbg !84

for.cond:                                         ; preds = %for.inc, %if.then
  %1 = load i32, ptr %x, align 4, !dbg !85, !tbaa !8
  %cmp = icmp slt i32 %1, 2, !dbg !87
  br i1 %cmp, label %for.body, label %for.end, !dbg !88

for.body:                                         ; preds = %for.cond
  %2 = load ptr, ptr %v.addr, align 8, !dbg !89, !tbaa !68
  %3 = load i32, ptr %x, align 4, !dbg !90, !tbaa !8
  %idxprom = sext i32 %3 to i64, !dbg !89
  %arrayidx = getelementptr inbounds i32, ptr %2, i64 %idxprom, !dbg !89
  %4 = load i32, ptr %arrayidx, align 4, !dbg !91, !tbaa !8
  %shr = ashr i32 %4, 1, !dbg !92
  store i32 %shr, ptr %arrayidx, align 4, !dbg !93, !tbaa !8
  br label %for.inc, !dbg !94

for.inc:                                          ; preds = %for.body
  %5 = load i32, ptr %x, align 4, !dbg !95, !tbaa !8
  %inc = add nsw i32 %5, 1, !dbg !96
  store i32 %inc, ptr %x, align 4, !dbg !97, !tbaa !8
  br label %for.cond, !dbg !98, !llvm.loop !99

for.end:                                          ; preds = %for.cond
  br label %if.end, !dbg !102

if.else:                                          ; preds = %while.body
  br label %while.end, !dbg !103

if.end:                                           ; preds = %for.end
  br label %while.cond, !dbg !74, !llvm.loop !104

while.end:                                        ; preds = %if.else
  call void @llvm.lifetime.end.p0(ptr %x) #3, !dbg !106
  ret void, !dbg !107
}

declare !dbg !108 i32 @over(ptr noundef) #2

attributes #0 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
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
!12 = distinct !DISubprogram(name: "rows", scope: !1, file: !1, line: 2, type: !13, scopeLine: 2, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !16, keyInstructions: true)
!13 = !DISubroutineType(types: !14)
!14 = !{null, !15}
!15 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!16 = !{!17, !18, !20}
!17 = !DILocalVariable(name: "n", arg: 1, scope: !12, file: !1, line: 2, type: !15)
!18 = !DILocalVariable(name: "y", scope: !19, file: !1, line: 3, type: !15)
!19 = distinct !DILexicalBlock(scope: !12, file: !1, line: 3, column: 3)
!20 = !DILocalVariable(name: "x", scope: !21, file: !1, line: 4, type: !15)
!21 = distinct !DILexicalBlock(scope: !22, file: !1, line: 4, column: 5)
!22 = distinct !DILexicalBlock(scope: !19, file: !1, line: 3, column: 3)
!23 = !DILocation(line: 2, column: 15, scope: !12)
!24 = !DILocation(line: 3, column: 8, scope: !19)
!25 = !DILocation(line: 3, column: 12, scope: !19)
!26 = !DILocation(line: 3, column: 12, scope: !19, atomGroup: 1, atomRank: 1)
!27 = !DILocation(line: 3, column: 19, scope: !22)
!28 = !DILocation(line: 3, column: 23, scope: !22)
!29 = !DILocation(line: 3, column: 21, scope: !22, atomGroup: 2, atomRank: 1)
!30 = !DILocation(line: 3, column: 3, scope: !19, atomGroup: 3, atomRank: 1)
!31 = !DILocation(line: 3, column: 3, scope: !22)
!32 = !DILocation(line: 4, column: 10, scope: !21)
!33 = !DILocation(line: 4, column: 14, scope: !21)
!34 = !DILocation(line: 4, column: 14, scope: !21, atomGroup: 4, atomRank: 1)
!35 = !DILocation(line: 4, column: 21, scope: !36)
!36 = distinct !DILexicalBlock(scope: !21, file: !1, line: 4, column: 5)
!37 = !DILocation(line: 4, column: 23, scope: !36, atomGroup: 5, atomRank: 1)
!38 = !DILocation(line: 4, column: 5, scope: !21, atomGroup: 6, atomRank: 1)
!39 = !DILocation(line: 4, column: 5, scope: !36)
!40 = !DILocation(line: 4, column: 37, scope: !36)
!41 = !DILocation(line: 4, column: 41, scope: !36)
!42 = !DILocation(line: 4, column: 39, scope: !36)
!43 = !DILocation(line: 4, column: 33, scope: !36)
!44 = !DILocation(line: 4, column: 33, scope: !36, atomGroup: 8, atomRank: 1)
!45 = !DILocation(line: 4, column: 29, scope: !36)
!46 = !DILocation(line: 4, column: 29, scope: !36, atomGroup: 7, atomRank: 2)
!47 = !DILocation(line: 4, column: 29, scope: !36, atomGroup: 7, atomRank: 1)
!48 = distinct !{!48, !49, !50, !51}
!49 = !DILocation(line: 4, column: 5, scope: !21)
!50 = !DILocation(line: 4, column: 42, scope: !21)
!51 = !{!"llvm.loop.mustprogress"}
!52 = !DILocation(line: 4, column: 42, scope: !21, atomGroup: 10, atomRank: 1)
!53 = !DILocation(line: 3, column: 27, scope: !22)
!54 = !DILocation(line: 3, column: 27, scope: !22, atomGroup: 9, atomRank: 2)
!55 = !DILocation(line: 3, column: 27, scope: !22, atomGroup: 9, atomRank: 1)
!56 = distinct !{!56, !57, !58, !51}
!57 = !DILocation(line: 3, column: 3, scope: !19)
!58 = !DILocation(line: 4, column: 42, scope: !19)
!59 = !DILocation(line: 5, column: 1, scope: !12, atomGroup: 11, atomRank: 1)
!60 = !DISubprogram(name: "use", scope: !1, file: !1, line: 1, type: !13, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!61 = distinct !DISubprogram(name: "halve", scope: !1, file: !1, line: 8, type: !62, scopeLine: 8, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !65, keyInstructions: true)
!62 = !DISubroutineType(types: !63)
!63 = !{null, !64}
!64 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !15, size: 64)
!65 = !{!66, !67}
!66 = !DILocalVariable(name: "v", arg: 1, scope: !61, file: !1, line: 8, type: !64)
!67 = !DILocalVariable(name: "x", scope: !61, file: !1, line: 9, type: !15)
!68 = !{!69, !69, i64 0}
!69 = !{!"p1 int", !70, i64 0}
!70 = !{!"any pointer", !10, i64 0}
!71 = !DILocation(line: 8, column: 17, scope: !61)
!72 = !DILocation(line: 9, column: 3, scope: !61)
!73 = !DILocation(line: 9, column: 7, scope: !61)
!74 = !DILocation(line: 10, column: 3, scope: !61)
!75 = !DILocation(line: 11, column: 14, scope: !76)
!76 = distinct !DILexicalBlock(scope: !77, file: !1, line: 11, column: 9)
!77 = distinct !DILexicalBlock(scope: !61, file: !1, line: 10, column: 13)
!78 = !DILocation(line: 11, column: 9, scope: !76)
!79 = !DILocation(line: 11, column: 9, scope: !76, atomGroup: 1, atomRank: 2)
!80 = !DILocation(line: 11, column: 9, scope: !76, atomGroup: 1, atomRank: 1)
!81 = !DILocation(line: 12, column: 14, scope: !82, atomGroup: 2, atomRank: 1)
!82 = distinct !DILexicalBlock(scope: !83, file: !1, line: 12, column: 7)
!83 = distinct !DILexicalBlock(scope: !76, file: !1, line: 11, column: 18)
!84 = !DILocation(line: 12, column: 12, scope: !82)
!85 = !DILocation(line: 12, column: 19, scope: !86)
!86 = distinct !DILexicalBlock(scope: !82, file: !1, line: 12, column: 7)
!87 = !DILocation(line: 12, column: 21, scope: !86, atomGroup: 3, atomRank: 1)
!88 = !DILocation(line: 12, column: 7, scope: !82, atomGroup: 4, atomRank: 1)
!89 = !DILocation(line: 12, column: 31, scope: !86)
!90 = !DILocation(line: 12, column: 33, scope: !86)
!91 = !DILocation(line: 12, column: 36, scope: !86)
!92 = !DILocation(line: 12, column: 36, scope: !86, atomGroup: 5, atomRank: 2)
!93 = !DILocation(line: 12, column: 36, scope: !86, atomGroup: 5, atomRank: 1)
!94 = !DILocation(line: 12, column: 31, scope: !86, atomGroup: 7, atomRank: 1)
!95 = !DILocation(line: 12, column: 27, scope: !86)
!96 = !DILocation(line: 12, column: 27, scope: !86, atomGroup: 6, atomRank: 2)
!97 = !DILocation(line: 12, column: 27, scope: !86, atomGroup: 6, atomRank: 1)
!98 = !DILocation(line: 12, column: 7, scope: !86)
!99 = distinct !{!99, !100, !101, !51}
!100 = !DILocation(line: 12, column: 7, scope: !82)
!101 = !DILocation(line: 12, column: 40, scope: !82)
!102 = !DILocation(line: 13, column: 5, scope: !83)
!103 = !DILocation(line: 13, column: 12, scope: !76, atomGroup: 8, atomRank: 1)
!104 = distinct !{!104, !74, !105}
!105 = !DILocation(line: 14, column: 3, scope: !61)
!106 = !DILocation(line: 15, column: 1, scope: !61)
!107 = !DILocation(line: 15, column: 1, scope: !61, atomGroup: 9, atomRank: 1)
!108 = !DISubprogram(name: "over", scope: !1, file: !1, line: 7, type: !109, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!109 = !DISubroutineType(types: !110)
!110 = !{!15, !64}
