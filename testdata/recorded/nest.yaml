--- !Passed
Pass:            loop-unroll
Name:            FullyUnrolled
DebugLoc:        { File: nest.c, Line: 4, Column: 5 }
Function:        rows
Args:
  - String:          'completely unrolled loop with '
  - UnrollCount:     '2'
  - String:          ' iterations'
...
--- !Passed
Pass:            loop-unroll
Name:            FullyUnrolled
DebugLoc:        { File: nest.c, Line: 12, Column: 7 }
Function:        halve
Args:
  - String:          'completely unrolled loop with '
  - UnrollCount:     '2'
  - String:          ' iterations'
...
--- !Analysis
Pass:            loop-vectorize
Name:            CantVectorizeLibcall
DebugLoc:        { File: nest.c, Line: 4, Column: 33 }
Function:        rows
Args:
  - String:          'loop not vectorized: '
  - String:          call instruction cannot be vectorized
...
--- !Analysis
Pass:            loop-vectorize
Name:            CantVectorizeLibcall
DebugLoc:        { File: nest.c, Line: 4, Column: 33 }
Function:        rows
Args:
  - String:          'loop not vectorized: '
  - String:          call instruction cannot be vectorized
...
--- !Analysis
Pass:            loop-vectorize
Name:            CantVectorizeInstruction
DebugLoc:        { File: nest.c, Line: 3, Column: 3 }
Function:        rows
Args:
  - String:          'loop not vectorized: '
  - String:          instruction cannot be vectorized
...
--- !Missed
Pass:            loop-vectorize
Name:            MissedDetails
DebugLoc:        { File: nest.c, Line: 3, Column: 3 }
Function:        rows
Args:
  - String:          loop not vectorized
...
--- !Analysis
Pass:            loop-vectorize
Name:            CantVectorizeLibcall
DebugLoc:        { File: nest.c, Line: 11, Column: 9 }
Function:        halve
Args:
  - String:          'loop not vectorized: '
  - String:          call instruction cannot be vectorized
...
--- !Analysis
Pass:            loop-vectorize
Name:            NoInductionVariable
DebugLoc:        { File: nest.c, Line: 12, Column: 7 }
Function:        halve
Args:
  - String:          'loop not vectorized: '
  - String:          loop induction variable could not be identified
...
--- !Analysis
Pass:            loop-vectorize
Name:            UnsupportedUncountableLoop
DebugLoc:        { File: nest.c, Line: 12, Column: 7 }
Function:        halve
Args:
  - String:          'loop not vectorized: '
  - String:          Cannot vectorize uncountable loop
...
--- !Analysis
Pass:            loop-vectorize
Name:            CantComputeNumberOfIterations
DebugLoc:        { File: nest.c, Line: 12, Column: 7 }
Function:        halve
Args:
  - String:          'loop not vectorized: '
  - String:          could not determine number of loop iterations
...
--- !Missed
Pass:            loop-vectorize
Name:            MissedDetails
DebugLoc:        { File: nest.c, Line: 12, Column: 7 }
Function:        halve
Args:
  - String:          loop not vectorized
...
