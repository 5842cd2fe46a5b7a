"""The pieces of Python that a reproducer includes when its steps need them."""

HELPERS = {
    "attempt": """\
def attempt(call, show=False):
    try:
        outcome = call()
    except Exception as error:
        outcome = error
    if show:
        print(repr(outcome), flush=True)
""",
    "with_subclasses": """\
def with_subclasses(function):
    def sub(value):
        if isinstance(value, dict):
            return collections.OrderedDict((key, sub(item)) for key, item in value.items())
        if value is None or isinstance(value, bool):
            return value
        items = map(sub, value) if isinstance(value, (list, tuple)) else value
        return type("Mine", (type(value),), {})(items)
    return lambda *args, **kwargs: function(*sub(args), **sub(kwargs))
""",
    "then_empty": """\
def then_empty(function):
    def empty(value):
        if isinstance(value, (list, dict)):
            list(map(empty, value.values() if isinstance(value, dict) else value))
            value.clear()
    return lambda *args, **kwargs: (function(*args, **kwargs), empty([*args, kwargs]))[0]
""",
    "watched": """\
def watched(function, passed=[]):
    def call(*args, **kwargs):
        passed.append(((args, kwargs), repr((args, kwargs))))
        try:
            result = function(*args, **kwargs)
            passed.append((result, repr(result)))
            return result
        finally:
            print(*(f"{then} is now {now}" for now, then in passed if repr(now) != then), end="")
    return call
""",
}
#: An expression that shows each part of the process that a worker watches.
PROCESS = {
    "umask": "oct(os.umask(mask := os.umask(0)) or mask)",
    "working folder": "os.getcwd()",
    "recursion limit": "sys.getrecursionlimit()",
    "switch interval": "sys.getswitchinterval()",
    "standard streams": "sys.stdin, sys.stdout, sys.stderr, file=sys.__stdout__",
    "exception hook": "sys.excepthook",
    "module path": "sys.path",
    "signal handlers": "signal.getsignal(signal.SIGINT), signal.getsignal(signal.SIGTERM)",
    "logging level": "logging.root.level, logging.root.manager.disable",
    "log handlers": "logging.root.handlers",
    "warning filters": "warnings.filters",
    "random state": "hash(random.getstate())",
    "garbage collector": "gc.isenabled(), gc.get_threshold()",
    "locale": "locale.setlocale(locale.LC_ALL)",
    "socket timeout": "socket.getdefaulttimeout()",
    "cores": "os.sched_getaffinity(0)",
    "priority": "os.nice(0)",
}
