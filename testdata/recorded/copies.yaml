--- !Passed
Pass:            loop-unroll
Name:            FullyUnrolled
DebugLoc:        { File: copies.c, Line: 2, Column: 3 }
Function:        scale_three
Args:
  - String:          'completely unrolled loop with '
  - UnrollCount:     '3'
  - String:          ' iterations'
...
--- !Passed
Pass:            loop-idiom
Name:            ProcessLoopStridedStore
DebugLoc:        { File: copies.c, Line: 12, Column: 37 }
Function:        clear
Args:
  - String:          'Transformed loop-strided store in '
  - Function:        clear
    DebugLoc:        { File: copies.c, Line: 11, Column: 0 }
  - String:          ' function into a call to '
  - NewFunction:     llvm.memset.p0.i64
  - String:          '() intrinsic'
  - FromBlock:       for.body
  - ToBlock:         for.body.preheader
...
--- !Passed
Pass:            loop-delete
Name:            Invariant
DebugLoc:        { File: copies.c, Line: 12, Column: 3 }
Function:        clear
Args:
  - String:          Loop deleted because it is invariant
...
--- !Passed
Pass:            loop-vectorize
Name:            Vectorized
DebugLoc:        { File: copies.c, Line: 2, Column: 3 }
Function:        scale_some
Args:
  - String:          'vectorized '
  - String:          ''
  - String:          'loop (vectorization width: '
  - VectorizationFactor: '4'
  - String:          ', interleaved count: '
  - InterleaveCount: '2'
  - String:          ')'
...
--- !Analysis
Pass:            loop-vectorize
Name:            UnsafeDep
DebugLoc:        { File: copies.c, Line: 8, Column: 37 }
Function:        chain
Args:
  - String:          'loop not vectorized: '
  - String:          'unsafe dependent memory operations in loop. Use #pragma clang loop distribute(enable) to allow loop distribution to attempt to isolate the offending operations into a separate loop'
  - String:          "\nBackward loop carried data dependence."
  - String:          ' Memory location is the same as accessed at '
  - Location:        'copies.c:8:39'
    DebugLoc:        { File: copies.c, Line: 8, Column: 39 }
...
--- !Missed
Pass:            loop-vectorize
Name:            MissedDetails
DebugLoc:        { File: copies.c, Line: 8, Column: 3 }
Function:        chain
Args:
  - String:          loop not vectorized
...
--- !Passed
Pass:            loop-unroll
Name:            PartialUnrolled
DebugLoc:        { File: copies.c, Line: 8, Column: 3 }
Function:        chain
Args:
  - String:          'unrolled loop by a factor of '
  - UnrollCount:     '4'
  - String:          ' with run-time trip count'
...
--- !Analysis
Pass:            loop-vectorize
Name:            CantVectorizeLibcall
DebugLoc:        { File: copies.c, Line: 18, Column: 3 }
Function:        again
Args:
  - String:          'loop not vectorized: '
  - String:          call instruction cannot be vectorized
...
--- !Analysis
Pass:            loop-vectorize
Name:            CantVectorizeInstruction
DebugLoc:        { File: copies.c, Line: 16, Column: 19 }
Function:        again
Args:
  - String:          'loop not vectorized: '
  - String:          instruction cannot be vectorized
...
--- !Missed
Pass:            loop-vectorize
Name:            MissedDetails
DebugLoc:        { File: copies.c, Line: 16, Column: 19 }
Function:        again
Args:
  - String:          loop not vectorized
...
--- !Analysis
Pass:            loop-vectorize
Name:            CantVectorizeLibcall
DebugLoc:        { File: copies.c, Line: 23, Column: 21 }
Function:        twins
Args:
  - String:          'loop not vectorized: '
  - String:          call instruction cannot be vectorized
...
--- !Analysis
Pass:            loop-vectorize
Name:            CantVectorizeInstruction
DebugLoc:        { File: copies.c, Line: 23, Column: 21 }
Function:        twins
Args:
  - String:          'loop not vectorized: '
  - String:          instruction cannot be vectorized
...
--- !Missed
Pass:            loop-vectorize
Name:            MissedDetails
DebugLoc:        { File: copies.c, Line: 23, Column: 21 }
Function:        twins
Args:
  - String:          loop not vectorized
...
--- !Analysis
Pass:            loop-vectorize
Name:            CantVectorizeLibcall
DebugLoc:        { File: copies.c, Line: 23, Column: 21 }
Function:        twins
Args:
  - String:          'loop not vectorized: '
  - String:          call instruction cannot be vectorized
...
--- !Analysis
Pass:            loop-vectorize
Name:            CantVectorizeInstruction
DebugLoc:        { File: copies.c, Line: 23, Column: 21 }
Function:        twins
Args:
  - String:          'loop not vectorized: '
  - String:          instruction cannot be vectorized
...
--- !Missed
Pass:            loop-vectorize
Name:            MissedDetails
DebugLoc:        { File: copies.c, Line: 23, Column: 21 }
Function:        twins
Args:
  - String:          loop not vectorized
...
