--- !Analysis
Pass:            loop-vectorize
Name:            InterleavingBeneficialButDisabled
DebugLoc:        { File: hinted.c, Line: 4, Column: 3 }
Function:        obeyed
Args:
  - String:          the cost-model indicates that interleaving is beneficial but is explicitly disabled or interleave count is set to 1
...
--- !Passed
Pass:            loop-vectorize
Name:            Vectorized
DebugLoc:        { File: hinted.c, Line: 4, Column: 3 }
Function:        obeyed
Args:
  - String:          'vectorized '
  - String:          ''
  - String:          'loop (vectorization width: '
  - VectorizationFactor: '2'
  - String:          ', interleaved count: '
  - InterleaveCount: '1'
  - String:          ')'
...
--- !Analysis
Pass:            ''
Name:            CantVectorizeLibcall
DebugLoc:        { File: hinted.c, Line: 8, Column: 31 }
Function:        waiting
Args:
  - String:          'loop not vectorized: '
  - String:          call instruction cannot be vectorized
...
--- !Analysis
Pass:            ''
Name:            CantVectorizeInstruction
DebugLoc:        { File: hinted.c, Line: 8, Column: 3 }
Function:        waiting
Args:
  - String:          'loop not vectorized: '
  - String:          instruction cannot be vectorized
...
--- !Missed
Pass:            loop-vectorize
Name:            MissedDetails
DebugLoc:        { File: hinted.c, Line: 8, Column: 3 }
Function:        waiting
Args:
  - String:          loop not vectorized
  - String:          ' (Force='
  - Force:           'true'
  - String:          ')'
...
--- !Analysis
Pass:            loop-vectorize
Name:            CantVectorizeLibcall
DebugLoc:        { File: hinted.c, Line: 12, Column: 31 }
Function:        lost
Args:
  - String:          'loop not vectorized: '
  - String:          call instruction cannot be vectorized
...
--- !Analysis
Pass:            loop-vectorize
Name:            CantVectorizeInstruction
DebugLoc:        { File: hinted.c, Line: 12, Column: 3 }
Function:        lost
Args:
  - String:          'loop not vectorized: '
  - String:          instruction cannot be vectorized
...
--- !Missed
Pass:            loop-vectorize
Name:            MissedDetails
DebugLoc:        { File: hinted.c, Line: 12, Column: 3 }
Function:        lost
Args:
  - String:          loop not vectorized
...
--- !Passed
Pass:            loop-unroll
Name:            PartialUnrolled
DebugLoc:        { File: hinted.c, Line: 12, Column: 3 }
Function:        lost
Args:
  - String:          'unrolled loop by a factor of '
  - UnrollCount:     '2'
  - String:          ' with run-time trip count'
...
--- !Analysis
Pass:            loop-vectorize
Name:            CantVectorizeLibcall
DebugLoc:        { File: hinted.c, Line: 16, Column: 31 }
Function:        misspelled
Args:
  - String:          'loop not vectorized: '
  - String:          call instruction cannot be vectorized
...
--- !Analysis
Pass:            loop-vectorize
Name:            CantVectorizeInstruction
DebugLoc:        { File: hinted.c, Line: 16, Column: 3 }
Function:        misspelled
Args:
  - String:          'loop not vectorized: '
  - String:          instruction cannot be vectorized
...
--- !Missed
Pass:            loop-vectorize
Name:            MissedDetails
DebugLoc:        { File: hinted.c, Line: 16, Column: 3 }
Function:        misspelled
Args:
  - String:          loop not vectorized
...
