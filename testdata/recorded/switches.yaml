--- !Analysis
Pass:            loop-vectorize
Name:            VectorizationFactor
DebugLoc:        { File: switches.c, Line: 3, Column: 3 }
Function:        scalable
Args:
  - String:          'User-specified vectorization factor '
  - UserVectorizationFactor: vscale x 4
  - String:          ' is ignored because the target does not support scalable vectors. The compiler will pick a more suitable value.'
...
--- !Analysis
Pass:            ''
Name:            InvalidUserVF
DebugLoc:        { File: switches.c, Line: 3, Column: 3 }
Function:        scalable
Args:
  - String:          UserVF ignored because it may be larger than the maximal safe VF
...
--- !Passed
Pass:            loop-vectorize
Name:            Vectorized
DebugLoc:        { File: switches.c, Line: 3, Column: 3 }
Function:        scalable
Args:
  - String:          'vectorized '
  - String:          ''
  - String:          'loop (vectorization width: '
  - VectorizationFactor: '4'
  - String:          ', interleaved count: '
  - InterleaveCount: '2'
  - String:          ')'
...
--- !Passed
Pass:            loop-vectorize
Name:            Vectorized
DebugLoc:        { File: switches.c, Line: 7, Column: 3 }
Function:        fixed
Args:
  - String:          'vectorized '
  - String:          ''
  - String:          'loop (vectorization width: '
  - VectorizationFactor: '4'
  - String:          ', interleaved count: '
  - InterleaveCount: '2'
  - String:          ')'
...
--- !Passed
Pass:            loop-vectorize
Name:            Vectorized
DebugLoc:        { File: switches.c, Line: 11, Column: 3 }
Function:        whole
Args:
  - String:          'vectorized '
  - String:          ''
  - String:          'loop (vectorization width: '
  - VectorizationFactor: '4'
  - String:          ', interleaved count: '
  - InterleaveCount: '2'
  - String:          ')'
...
