"""What a few tiny jobs would show: the decision alone, since nothing is compiled or run.

MindSpore has no such module. The conformance suite's adapters run the real jobs, which docs/jobs.md lists.
"""

from ._compiling import *  # noqa: F403
from ._fusion import *  # noqa: F403
from ._output import *  # noqa: F403
from ._running import *  # noqa: F403
from ._training import *  # noqa: F403
