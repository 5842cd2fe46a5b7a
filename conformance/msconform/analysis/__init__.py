"""Answer questions about Python source without running it, for `check`, its fixes and the dry run.

`script` parses a file. `scopes` tells what each name is bound to, and `mindspore_names` what that is in
MindSpore. `evaluation` works out values, `calls` which function a call runs, and `statements` where a
statement stands. `imports` leads to a project's other files. `backend_start` and `upcoming_settings` follow
the code that runs before a statement, and after it.
"""
