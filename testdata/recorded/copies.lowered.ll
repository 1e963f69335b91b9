; ModuleID = 'copies.c'
source_filename = "copies.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nounwind uwtable
define dso_local void @scale_some(ptr noalias noundef %v, i32 noundef %n) #0 !dbg !12 {
entry:
  %v.addr = alloca ptr, align 8
  %n.addr = alloca i32, align 4
  store ptr %v, ptr %v.addr, align 8, !tbaa !21
    #dbg_declare(ptr %v.addr, !19, !DIExpression(), !24)
  store i32 %n, ptr %n.addr, align 4, !tbaa !8
    #dbg_declare(ptr %n.addr, !20, !DIExpression(), !25)
  %0 = load ptr, ptr %v.addr, align 8, !dbg !26, !tbaa !21
  %1 = load i32, ptr %n.addr, align 4, !dbg !27, !tbaa !8
  call void @scale(ptr noundef %0, i32 noundef %1), !dbg !28
  ret void, !dbg !29
}

; Function Attrs: inlinehint nounwind uwtable
define internal void @scale(ptr noalias noundef %v, i32 noundef %n) #1 !dbg !30 {
entry:
  %v.addr = alloca ptr, align 8
  %n.addr = alloca i32, align 4
  %i = alloca i32, align 4
  store ptr %v, ptr %v.addr, align 8, !tbaa !21
    #dbg_declare(ptr %v.addr, !32, !DIExpression(), !36)
  store i32 %n, ptr %n.addr, align 4, !tbaa !8
    #dbg_declare(ptr %n.addr, !33, !DIExpression(), !37)
  call void @llvm.lifetime.start.p0(ptr %i) #4, !dbg !38
    #dbg_declare(ptr %i, !34, !DIExpression(), !39)
  store i32 0, ptr %i, align 4, !dbg !40, !tbaa !8
  br label %for.cond, !dbg !38

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i32, ptr %i, align 4, !dbg !41, !tbaa !8
  %1 = load i32, ptr %n.addr, align 4, !dbg !43, !tbaa !8
  %cmp = icmp slt i32 %0, %1, !dbg !44
  br i1 %cmp, label %for.body, label %for.cond.cleanup, !dbg !45

for.cond.cleanup:                                 ; preds = %for.cond
  call void @llvm.lifetime.end.p0(ptr %i) #4, !dbg !46
  br label %for.end

for.body:                                         ; preds = %for.cond
  %2 = load ptr, ptr %v.addr, align 8, !dbg !47, !tbaa !21
  %3 = load i32, ptr %i, align 4, !dbg !48, !tbaa !8
  %idxprom = sext i32 %3 to i64, !dbg !47
  %arrayidx = getelementptr inbounds i32, ptr %2, i64 %idxprom, !dbg !47
  %4 = load i32, ptr %arrayidx, align 4, !dbg !49, !tbaa !8
  %add = add nsw i32 %4, 3, !dbg !50
  store i32 %add, ptr %arrayidx, align 4, !dbg !51, !tbaa !8
  br label %for.inc, !dbg !52

for.inc:                                          ; preds = %for.body
  %5 = load i32, ptr %i, align 4, !dbg !53, !tbaa !8
  %inc = add nsw i32 %5, 1, !dbg !54
  store i32 %inc, ptr %i, align 4, !dbg !55, !tbaa !8
  br label %for.cond, !dbg !46, !llvm.loop !56

for.end:                                          ; preds = %for.cond.cleanup
  ret void, !dbg !60
}

; Function Attrs: nounwind uwtable
define dso_local void @scale_three(ptr noalias noundef %v) #0 !dbg !61 {
entry:
  %v.addr = alloca ptr, align 8
  store ptr %v, ptr %v.addr, align 8, !tbaa !21
    #dbg_declare(ptr %v.addr, !65, !DIExpression(), !66)
  %0 = load ptr, ptr %v.addr, align 8, !dbg !67, !tbaa !21
  call void @scale(ptr noundef %0, i32 noundef 3), !dbg !68
  ret void, !dbg !69
}

; Function Attrs: nounwind uwtable
define dso_local void @chain(ptr noundef %v, i64 noundef %n) #0 !dbg !70 {
entry:
  %v.addr = alloca ptr, align 8
  %n.addr = alloca i64, align 8
  %i = alloca i64, align 8
  store ptr %v, ptr %v.addr, align 8, !tbaa !21
    #dbg_declare(ptr %v.addr, !75, !DIExpression(), !79)
  store i64 %n, ptr %n.addr, align 8, !tbaa !80
    #dbg_declare(ptr %n.addr, !76, !DIExpression(), !82)
  call void @llvm.lifetime.start.p0(ptr %i) #4, !dbg !83
    #dbg_declare(ptr %i, !77, !DIExpression(), !84)
  store i64 1, ptr %i, align 8, !dbg !85, !tbaa !80
  br label %for.cond, !dbg !83

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i64, ptr %i, align 8, !dbg !86, !tbaa !80
  %1 = load i64, ptr %n.addr, align 8, !dbg !88, !tbaa !80
  %cmp = icmp slt i64 %0, %1, !dbg !89
  br i1 %cmp, label %for.body, label %for.cond.cleanup, !dbg !90

for.cond.cleanup:                                 ; preds = %for.cond
  call void @llvm.lifetime.end.p0(ptr %i) #4, !dbg !91
  br label %for.end

for.body:                                         ; preds = %for.cond
  %2 = load ptr, ptr %v.addr, align 8, !dbg !92, !tbaa !21
  %3 = load i64, ptr %i, align 8, !dbg !93, !tbaa !80
  %sub = sub nsw i64 %3, 1, !dbg !94
  %arrayidx = getelementptr inbounds i32, ptr %2, i64 %sub, !dbg !92
  %4 = load i32, ptr %arrayidx, align 4, !dbg !92, !tbaa !8
  %5 = load ptr, ptr %v.addr, align 8, !dbg !95, !tbaa !21
  %6 = load i64, ptr %i, align 8, !dbg !96, !tbaa !80
  %arrayidx1 = getelementptr inbounds i32, ptr %5, i64 %6, !dbg !95
  %7 = load i32, ptr %arrayidx1, align 4, !dbg !95, !tbaa !8
  %mul = mul nsw i32 %4, %7, !dbg !97
  %8 = load ptr, ptr %v.addr, align 8, !dbg !98, !tbaa !21
  %9 = load i64, ptr %i, align 8, !dbg !99, !tbaa !80
  %arrayidx2 = getelementptr inbounds i32, ptr %8, i64 %9, !dbg !98
  store i32 %mul, ptr %arrayidx2, align 4, !dbg !100, !tbaa !8
  br label %for.inc, !dbg !101

for.inc:                                          ; preds = %for.body
  %10 = load i64, ptr %i, align 8, !dbg !102, !tbaa !80
  %inc = add nsw i64 %10, 1, !dbg !103
  store i64 %inc, ptr %i, align 8, !dbg !104, !tbaa !80
  br label %for.cond, !dbg !91, !llvm.loop !105

for.end:                                          ; preds = %for.cond.cleanup
  ret void, !dbg !108
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #2

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #2

; Function Attrs: nounwind uwtable
define dso_local void @clear(ptr noundef %v, i64 noundef %n) #0 !dbg !109 {
entry:
  %v.addr = alloca ptr, align 8
  %n.addr = alloca i64, align 8
  %i = alloca i64, align 8
  store ptr %v, ptr %v.addr, align 8, !tbaa !119
    #dbg_declare(ptr %v.addr, !115, !DIExpression(), !121)
  store i64 %n, ptr %n.addr, align 8, !tbaa !80
    #dbg_declare(ptr %n.addr, !116, !DIExpression(), !122)
  call void @llvm.lifetime.start.p0(ptr %i) #4, !dbg !123
    #dbg_declare(ptr %i, !117, !DIExpression(), !124)
  store i64 0, ptr %i, align 8, !dbg !125, !tbaa !80
  br label %for.cond, !dbg !123

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i64, ptr %i, align 8, !dbg !126, !tbaa !80
  %1 = load i64, ptr %n.addr, align 8, !dbg !128, !tbaa !80
  %cmp = icmp slt i64 %0, %1, !dbg !129
  br i1 %cmp, label %for.body, label %for.cond.cleanup, !dbg !130

for.cond.cleanup:                                 ; preds = %for.cond
  call void @llvm.lifetime.end.p0(ptr %i) #4, !dbg !131
  br label %for.end

for.body:                                         ; preds = %for.cond
  %2 = load ptr, ptr %v.addr, align 8, !dbg !132, !tbaa !119
  %3 = load i64, ptr %i, align 8, !dbg !133, !tbaa !80
  %arrayidx = getelementptr inbounds i8, ptr %2, i64 %3, !dbg !132
  store i8 0, ptr %arrayidx, align 1, !dbg !134, !tbaa !135
  br label %for.inc, !dbg !136

for.inc:                                          ; preds = %for.body
  %4 = load i64, ptr %i, align 8, !dbg !137, !tbaa !80
  %inc = add nsw i64 %4, 1, !dbg !138
  store i64 %inc, ptr %i, align 8, !dbg !139, !tbaa !80
  br label %for.cond, !dbg !131, !llvm.loop !140

for.end:                                          ; preds = %for.cond.cleanup
  ret void, !dbg !143
}

; Function Attrs: nounwind uwtable
define dso_local void @again(i32 noundef %n) #0 !dbg !144 {
entry:
  %n.addr = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4, !tbaa !8
    #dbg_declare(ptr %n.addr, !148, !DIExpression(), !150)
  br label %top, !dbg !151

top:                                              ; preds = %if.then, %entry
    #dbg_label(!149, !152)
  %0 = load i32, ptr %n.addr, align 4, !dbg !153, !tbaa !8
  call void @use(i32 noundef %0), !dbg !154
  %1 = load i32, ptr %n.addr, align 4, !dbg !155, !tbaa !8
  %dec = add nsw i32 %1, -1, !dbg !157
  store i32 %dec, ptr %n.addr, align 4, !dbg !158, !tbaa !8
  %tobool = icmp ne i32 %dec, 0, !dbg !159
  br i1 %tobool, label %if.then, label %if.end, !dbg !160

if.then:                                          ; preds = %top
  br label %top, !dbg !161

if.end:                                           ; preds = %top
  ret void, !dbg !162
}

declare !dbg !163 void @use(i32 noundef) #3

; Function Attrs: nounwind uwtable
define dso_local void @twins(i32 noundef %n) #0 !dbg !164 {
entry:
  %n.addr = alloca i32, align 4
  %i = alloca i32, align 4
  %j = alloca i32, align 4
  store i32 %n, ptr %n.addr, align 4, !tbaa !8
    #dbg_declare(ptr %n.addr, !166, !DIExpression(), !171)
  call void @llvm.lifetime.start.p0(ptr %i) #4, !dbg !172
    #dbg_declare(ptr %i, !167, !DIExpression(), !172)
  store i32 0, ptr %i, align 4, !dbg !173, !tbaa !8
  br label %for.cond, !dbg !172

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i32, ptr %i, align 4, !dbg !174, !tbaa !8
  %1 = load i32, ptr %n.addr, align 4, !dbg !176, !tbaa !8
  %cmp = icmp slt i32 %0, %1, !dbg !177
  br i1 %cmp, label %for.body, label %for.cond.cleanup, !dbg !178

for.cond.cleanup:                                 ; preds = %for.cond
  call void @llvm.lifetime.end.p0(ptr %i) #4, !dbg !174
  br label %for.end

for.body:                                         ; preds = %for.cond
  %2 = load i32, ptr %i, align 4, !dbg !174, !tbaa !8
  call void @use(i32 noundef %2), !dbg !174
  br label %for.inc, !dbg !179

for.inc:                                          ; preds = %for.body
  %3 = load i32, ptr %i, align 4, !dbg !174, !tbaa !8
  %inc = add nsw i32 %3, 1, !dbg !180
  store i32 %inc, ptr %i, align 4, !dbg !181, !tbaa !8
  br label %for.cond, !dbg !174, !llvm.loop !182

for.end:                                          ; preds = %for.cond.cleanup
  call void @llvm.lifetime.start.p0(ptr %j) #4, !dbg !183
    #dbg_declare(ptr %j, !169, !DIExpression(), !183)
  store i32 0, ptr %j, align 4, !dbg !184, !tbaa !8
  br label %for.cond1, !dbg !183

for.cond1:                                        ; preds = %for.inc5, %for.end
  %4 = load i32, ptr %j, align 4, !dbg !185, !tbaa !8
  %5 = load i32, ptr %n.addr, align 4, !dbg !187, !tbaa !8
  %cmp2 = icmp slt i32 %4, %5, !dbg !188
  br i1 %cmp2, label %for.body4, label %for.cond.cleanup3, !dbg !189

for.cond.cleanup3:                                ; preds = %for.cond1
  call void @llvm.lifetime.end.p0(ptr %j) #4, !dbg !185
  br label %for.end7

for.body4:                                        ; preds = %for.cond1
  %6 = load i32, ptr %j, align 4, !dbg !185, !tbaa !8
  %sub = sub nsw i32 0, %6, !dbg !185
  call void @use(i32 noundef %sub), !dbg !185
  br label %for.inc5, !dbg !190

for.inc5:                                         ; preds = %for.body4
  %7 = load i32, ptr %j, align 4, !dbg !185, !tbaa !8
  %inc6 = add nsw i32 %7, 1, !dbg !191
  store i32 %inc6, ptr %j, align 4, !dbg !192, !tbaa !8
  br label %for.cond1, !dbg !185, !llvm.loop !193

for.end7:                                         ; preds = %for.cond.cleanup3
  ret void, !dbg !194
}

attributes #0 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { inlinehint nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #3 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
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
!12 = distinct !DISubprogram(name: "scale_some", scope: !1, file: !1, line: 4, type: !13, scopeLine: 4, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !18, keyInstructions: true)
!13 = !DISubroutineType(types: !14)
!14 = !{null, !15, !17}
!15 = !DIDerivedType(tag: DW_TAG_restrict_type, baseType: !16)
!16 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !17, size: 64)
!17 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!18 = !{!19, !20}
!19 = !DILocalVariable(name: "v", arg: 1, scope: !12, file: !1, line: 4, type: !15)
!20 = !DILocalVariable(name: "n", arg: 2, scope: !12, file: !1, line: 4, type: !17)
!21 = !{!22, !22, i64 0}
!22 = !{!"p1 int", !23, i64 0}
!23 = !{!"any pointer", !10, i64 0}
!24 = !DILocation(line: 4, column: 31, scope: !12)
!25 = !DILocation(line: 4, column: 38, scope: !12)
!26 = !DILocation(line: 4, column: 49, scope: !12)
!27 = !DILocation(line: 4, column: 52, scope: !12)
!28 = !DILocation(line: 4, column: 43, scope: !12)
!29 = !DILocation(line: 4, column: 56, scope: !12, atomGroup: 1, atomRank: 1)
!30 = distinct !DISubprogram(name: "scale", scope: !1, file: !1, line: 1, type: !13, scopeLine: 1, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !31, keyInstructions: true)
!31 = !{!32, !33, !34}
!32 = !DILocalVariable(name: "v", arg: 1, scope: !30, file: !1, line: 1, type: !15)
!33 = !DILocalVariable(name: "n", arg: 2, scope: !30, file: !1, line: 1, type: !17)
!34 = !DILocalVariable(name: "i", scope: !35, file: !1, line: 2, type: !17)
!35 = distinct !DILexicalBlock(scope: !30, file: !1, line: 2, column: 3)
!36 = !DILocation(line: 1, column: 40, scope: !30)
!37 = !DILocation(line: 1, column: 47, scope: !30)
!38 = !DILocation(line: 2, column: 8, scope: !35)
!39 = !DILocation(line: 2, column: 12, scope: !35)
!40 = !DILocation(line: 2, column: 12, scope: !35, atomGroup: 1, atomRank: 1)
!41 = !DILocation(line: 2, column: 19, scope: !42)
!42 = distinct !DILexicalBlock(scope: !35, file: !1, line: 2, column: 3)
!43 = !DILocation(line: 2, column: 23, scope: !42)
!44 = !DILocation(line: 2, column: 21, scope: !42, atomGroup: 2, atomRank: 1)
!45 = !DILocation(line: 2, column: 3, scope: !35, atomGroup: 3, atomRank: 1)
!46 = !DILocation(line: 2, column: 3, scope: !42)
!47 = !DILocation(line: 2, column: 31, scope: !42)
!48 = !DILocation(line: 2, column: 33, scope: !42)
!49 = !DILocation(line: 2, column: 36, scope: !42)
!50 = !DILocation(line: 2, column: 36, scope: !42, atomGroup: 4, atomRank: 2)
!51 = !DILocation(line: 2, column: 36, scope: !42, atomGroup: 4, atomRank: 1)
!52 = !DILocation(line: 2, column: 31, scope: !42, atomGroup: 6, atomRank: 1)
!53 = !DILocation(line: 2, column: 27, scope: !42)
!54 = !DILocation(line: 2, column: 27, scope: !42, atomGroup: 5, atomRank: 2)
!55 = !DILocation(line: 2, column: 27, scope: !42, atomGroup: 5, atomRank: 1)
!56 = distinct !{!56, !57, !58, !59}
!57 = !DILocation(line: 2, column: 3, scope: !35)
!58 = !DILocation(line: 2, column: 39, scope: !35)
!59 = !{!"llvm.loop.mustprogress"}
!60 = !DILocation(line: 3, column: 1, scope: !30, atomGroup: 7, atomRank: 1)
!61 = distinct !DISubprogram(name: "scale_three", scope: !1, file: !1, line: 5, type: !62, scopeLine: 5, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !64, keyInstructions: true)
!62 = !DISubroutineType(types: !63)
!63 = !{null, !15}
!64 = !{!65}
!65 = !DILocalVariable(name: "v", arg: 1, scope: !61, file: !1, line: 5, type: !15)
!66 = !DILocation(line: 5, column: 32, scope: !61)
!67 = !DILocation(line: 5, column: 43, scope: !61)
!68 = !DILocation(line: 5, column: 37, scope: !61)
!69 = !DILocation(line: 5, column: 50, scope: !61, atomGroup: 1, atomRank: 1)
!70 = distinct !DISubprogram(name: "chain", scope: !1, file: !1, line: 7, type: !71, scopeLine: 7, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !74, keyInstructions: true)
!71 = !DISubroutineType(types: !72)
!72 = !{null, !16, !73}
!73 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!74 = !{!75, !76, !77}
!75 = !DILocalVariable(name: "v", arg: 1, scope: !70, file: !1, line: 7, type: !16)
!76 = !DILocalVariable(name: "n", arg: 2, scope: !70, file: !1, line: 7, type: !73)
!77 = !DILocalVariable(name: "i", scope: !78, file: !1, line: 8, type: !73)
!78 = distinct !DILexicalBlock(scope: !70, file: !1, line: 8, column: 3)
!79 = !DILocation(line: 7, column: 17, scope: !70)
!80 = !{!81, !81, i64 0}
!81 = !{!"long", !10, i64 0}
!82 = !DILocation(line: 7, column: 25, scope: !70)
!83 = !DILocation(line: 8, column: 8, scope: !78)
!84 = !DILocation(line: 8, column: 13, scope: !78)
!85 = !DILocation(line: 8, column: 13, scope: !78, atomGroup: 1, atomRank: 1)
!86 = !DILocation(line: 8, column: 20, scope: !87)
!87 = distinct !DILexicalBlock(scope: !78, file: !1, line: 8, column: 3)
!88 = !DILocation(line: 8, column: 24, scope: !87)
!89 = !DILocation(line: 8, column: 22, scope: !87, atomGroup: 2, atomRank: 1)
!90 = !DILocation(line: 8, column: 3, scope: !78, atomGroup: 3, atomRank: 1)
!91 = !DILocation(line: 8, column: 3, scope: !87)
!92 = !DILocation(line: 8, column: 39, scope: !87)
!93 = !DILocation(line: 8, column: 41, scope: !87)
!94 = !DILocation(line: 8, column: 43, scope: !87)
!95 = !DILocation(line: 8, column: 50, scope: !87)
!96 = !DILocation(line: 8, column: 52, scope: !87)
!97 = !DILocation(line: 8, column: 48, scope: !87, atomGroup: 4, atomRank: 2)
!98 = !DILocation(line: 8, column: 32, scope: !87)
!99 = !DILocation(line: 8, column: 34, scope: !87)
!100 = !DILocation(line: 8, column: 37, scope: !87, atomGroup: 4, atomRank: 1)
!101 = !DILocation(line: 8, column: 32, scope: !87, atomGroup: 6, atomRank: 1)
!102 = !DILocation(line: 8, column: 28, scope: !87)
!103 = !DILocation(line: 8, column: 28, scope: !87, atomGroup: 5, atomRank: 2)
!104 = !DILocation(line: 8, column: 28, scope: !87, atomGroup: 5, atomRank: 1)
!105 = distinct !{!105, !106, !107, !59}
!106 = !DILocation(line: 8, column: 3, scope: !78)
!107 = !DILocation(line: 8, column: 53, scope: !78)
!108 = !DILocation(line: 9, column: 1, scope: !70, atomGroup: 7, atomRank: 1)
!109 = distinct !DISubprogram(name: "clear", scope: !1, file: !1, line: 11, type: !110, scopeLine: 11, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !114, keyInstructions: true)
!110 = !DISubroutineType(types: !111)
!111 = !{null, !112, !73}
!112 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !113, size: 64)
!113 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!114 = !{!115, !116, !117}
!115 = !DILocalVariable(name: "v", arg: 1, scope: !109, file: !1, line: 11, type: !112)
!116 = !DILocalVariable(name: "n", arg: 2, scope: !109, file: !1, line: 11, type: !73)
!117 = !DILocalVariable(name: "i", scope: !118, file: !1, line: 12, type: !73)
!118 = distinct !DILexicalBlock(scope: !109, file: !1, line: 12, column: 3)
!119 = !{!120, !120, i64 0}
!120 = !{!"p1 omnipotent char", !23, i64 0}
!121 = !DILocation(line: 11, column: 18, scope: !109)
!122 = !DILocation(line: 11, column: 26, scope: !109)
!123 = !DILocation(line: 12, column: 8, scope: !118)
!124 = !DILocation(line: 12, column: 13, scope: !118)
!125 = !DILocation(line: 12, column: 13, scope: !118, atomGroup: 1, atomRank: 1)
!126 = !DILocation(line: 12, column: 20, scope: !127)
!127 = distinct !DILexicalBlock(scope: !118, file: !1, line: 12, column: 3)
!128 = !DILocation(line: 12, column: 24, scope: !127)
!129 = !DILocation(line: 12, column: 22, scope: !127, atomGroup: 2, atomRank: 1)
!130 = !DILocation(line: 12, column: 3, scope: !118, atomGroup: 3, atomRank: 1)
!131 = !DILocation(line: 12, column: 3, scope: !127)
!132 = !DILocation(line: 12, column: 32, scope: !127)
!133 = !DILocation(line: 12, column: 34, scope: !127)
!134 = !DILocation(line: 12, column: 37, scope: !127, atomGroup: 4, atomRank: 1)
!135 = !{!10, !10, i64 0}
!136 = !DILocation(line: 12, column: 32, scope: !127, atomGroup: 6, atomRank: 1)
!137 = !DILocation(line: 12, column: 28, scope: !127)
!138 = !DILocation(line: 12, column: 28, scope: !127, atomGroup: 5, atomRank: 2)
!139 = !DILocation(line: 12, column: 28, scope: !127, atomGroup: 5, atomRank: 1)
!140 = distinct !{!140, !141, !142, !59}
!141 = !DILocation(line: 12, column: 3, scope: !118)
!142 = !DILocation(line: 12, column: 39, scope: !118)
!143 = !DILocation(line: 13, column: 1, scope: !109, atomGroup: 7, atomRank: 1)
!144 = distinct !DISubprogram(name: "again", scope: !1, file: !1, line: 16, type: !145, scopeLine: 16, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !147, keyInstructions: true)
!145 = !DISubroutineType(types: !146)
!146 = !{null, !17}
!147 = !{!148, !149}
!148 = !DILocalVariable(name: "n", arg: 1, scope: !144, file: !1, line: 16, type: !17)
!149 = !DILabel(scope: !144, name: "top", file: !1, line: 17, column: 1)
!150 = !DILocation(line: 16, column: 16, scope: !144)
!151 = !DILocation(line: 16, column: 19, scope: !144)
!152 = !DILocation(line: 17, column: 1, scope: !144)
!153 = !DILocation(line: 18, column: 7, scope: !144)
!154 = !DILocation(line: 18, column: 3, scope: !144)
!155 = !DILocation(line: 19, column: 7, scope: !156)
!156 = distinct !DILexicalBlock(scope: !144, file: !1, line: 19, column: 7)
!157 = !DILocation(line: 19, column: 7, scope: !156, atomGroup: 1, atomRank: 2)
!158 = !DILocation(line: 19, column: 7, scope: !156, atomGroup: 1, atomRank: 1)
!159 = !DILocation(line: 19, column: 7, scope: !156, atomGroup: 2, atomRank: 2)
!160 = !DILocation(line: 19, column: 7, scope: !156, atomGroup: 2, atomRank: 1)
!161 = !DILocation(line: 19, column: 12, scope: !156, atomGroup: 3, atomRank: 1)
!162 = !DILocation(line: 20, column: 1, scope: !144, atomGroup: 4, atomRank: 1)
!163 = !DISubprogram(name: "use", scope: !1, file: !1, line: 15, type: !145, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!164 = distinct !DISubprogram(name: "twins", scope: !1, file: !1, line: 23, type: !145, scopeLine: 23, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !165, keyInstructions: true)
!165 = !{!166, !167, !169}
!166 = !DILocalVariable(name: "n", arg: 1, scope: !164, file: !1, line: 23, type: !17)
!167 = !DILocalVariable(name: "i", scope: !168, file: !1, line: 23, type: !17)
!168 = distinct !DILexicalBlock(scope: !164, file: !1, line: 23, column: 21)
!169 = !DILocalVariable(name: "j", scope: !170, file: !1, line: 23, type: !17)
!170 = distinct !DILexicalBlock(scope: !164, file: !1, line: 23, column: 21)
!171 = !DILocation(line: 23, column: 16, scope: !164)
!172 = !DILocation(line: 23, column: 21, scope: !168)
!173 = !DILocation(line: 23, column: 21, scope: !168, atomGroup: 1, atomRank: 1)
!174 = !DILocation(line: 23, column: 21, scope: !175)
!175 = distinct !DILexicalBlock(scope: !168, file: !1, line: 23, column: 21)
!176 = !DILocation(line: 23, column: 27, scope: !175)
!177 = !DILocation(line: 23, column: 21, scope: !175, atomGroup: 2, atomRank: 1)
!178 = !DILocation(line: 23, column: 21, scope: !168, atomGroup: 3, atomRank: 1)
!179 = !DILocation(line: 23, column: 21, scope: !175, atomGroup: 5, atomRank: 1)
!180 = !DILocation(line: 23, column: 21, scope: !175, atomGroup: 4, atomRank: 2)
!181 = !DILocation(line: 23, column: 21, scope: !175, atomGroup: 4, atomRank: 1)
!182 = distinct !{!182, !172, !172, !59}
!183 = !DILocation(line: 23, column: 21, scope: !170)
!184 = !DILocation(line: 23, column: 21, scope: !170, atomGroup: 6, atomRank: 1)
!185 = !DILocation(line: 23, column: 21, scope: !186)
!186 = distinct !DILexicalBlock(scope: !170, file: !1, line: 23, column: 21)
!187 = !DILocation(line: 23, column: 27, scope: !186)
!188 = !DILocation(line: 23, column: 21, scope: !186, atomGroup: 7, atomRank: 1)
!189 = !DILocation(line: 23, column: 21, scope: !170, atomGroup: 8, atomRank: 1)
!190 = !DILocation(line: 23, column: 21, scope: !186, atomGroup: 10, atomRank: 1)
!191 = !DILocation(line: 23, column: 21, scope: !186, atomGroup: 9, atomRank: 2)
!192 = !DILocation(line: 23, column: 21, scope: !186, atomGroup: 9, atomRank: 1)
!193 = distinct !{!193, !183, !183, !59}
!194 = !DILocation(line: 23, column: 30, scope: !164, atomGroup: 11, atomRank: 1)
