# Which overflow check mixed precision uses. amp.overflow_check(caller, chip="ascend910b", toolkit_ok=True) returns
# (method, kernel): "saturation" or "infnan", and whether the AllFinite kernel does the inf/nan check.
# The caller is amp.all_finite, TrainOneStepWithLossScaleCell or BoostTrainOneStepWithLossScaleCell.
# The chip is the machine's SoC version whatever the target, and "" where it has no Ascend.

- id: overflow.default-on-ascend910b
  statement: >-
    On an ascend910b the default is saturation up to 2.2, and the AllFinite kernel from 2.5 on. The boost cell keeps
    saturation up to 2.4.
  target: Ascend
  hooks: [overflow-check]
  source: {tag: v2.6.0, file: mindspore/python/mindspore/amp.py, symbol: _all_finite}
  cases:
    all-finite:
      steps:
        - {call: amp.overflow_check("all_finite"), returns: &saturation {$tuple: [saturation, false]}, before: "2.3.0"}
        - {call: amp.overflow_check("all_finite"), returns: &kernel {$tuple: [infnan, true]}, since: "2.5.0"}
    loss-scale-cell:
      steps:
        - {call: amp.overflow_check("loss_scale_cell"), returns: *saturation, before: "2.3.0"}
        - {call: amp.overflow_check("loss_scale_cell"), returns: *kernel, since: "2.5.0"}
    boost-cell:
      steps:
        - {call: amp.overflow_check("boost_cell"), returns: *saturation, before: "2.5.0"}
        - {call: amp.overflow_check("boost_cell"), returns: *kernel, since: "2.5.0"}

- id: overflow.kernel-starts-off
  statement: In 2.3 and 2.4 the default on an ascend910b is the inf/nan check without the AllFinite kernel.
  target: Ascend
  since: "2.3.0"
  before: "2.5.0"
  erratum: {kind: docs, documented: The option all_finite of MS_DEV_RUNTIME_CONF is true by default.}
  hooks: [overflow-check]
  source: {tag: v2.4.0, file: mindspore/python/mindspore/amp.py, symbol: _enable_all_finite}
  cases:
    nothing-set:
      steps:
        - {call: amp.overflow_check("all_finite"), returns: &infnan {$tuple: [infnan, false]}, documented: {returns: *kernel}}
        - {call: amp.overflow_check("loss_scale_cell"), returns: *infnan, documented: {returns: *kernel}}

- id: overflow.ascend910-saturates
  statement: >-
    An ascend910 always uses the saturation status.
  target: Ascend
  hooks: [overflow-check]
  source: {tag: v2.6.0, file: mindspore/python/mindspore/amp.py, symbol: _all_finite}
  cases:
    whatever-is-asked:
      env: {MS_ASCEND_CHECK_OVERFLOW_MODE: INFNAN_MODE, MS_DEV_RUNTIME_CONF: "all_finite:True"}
      steps:
        - {call: 'amp.overflow_check("all_finite", chip="ascend910")', returns: *saturation}
        - {call: 'amp.overflow_check("loss_scale_cell", chip="ascend910")', returns: *saturation}
        - {call: 'amp.overflow_check("boost_cell", chip="ascend910")', returns: *saturation}

- id: overflow.variable-picks-the-method
  statement: >-
    On an ascend910b, MS_ASCEND_CHECK_OVERFLOW_MODE picks the method from 2.2 on, and for the boost cell from 2.5
    on. Any other value means the release's default.
  target: Ascend
  hooks: [overflow-check]
  source: {tag: v2.6.0, file: mindspore/python/mindspore/amp.py, symbol: _all_finite}
  cases:
    infnan:
      env: {MS_ASCEND_CHECK_OVERFLOW_MODE: INFNAN_MODE}
      steps:
        - {call: amp.overflow_check("all_finite"), returns: *saturation, before: "2.2.0"}
        - {call: amp.overflow_check("all_finite"), returns: *infnan, since: "2.2.0", before: "2.3.0"}
        - {call: amp.overflow_check("all_finite"), returns: *infnan, since: "2.3.0", before: "2.5.0", level: exact}
        - {call: amp.overflow_check("all_finite"), returns: *kernel, since: "2.5.0"}
        - {call: amp.overflow_check("loss_scale_cell"), returns: *saturation, before: "2.2.0"}
        - {call: amp.overflow_check("loss_scale_cell"), returns: *infnan, since: "2.2.0", before: "2.3.0"}
        - {call: amp.overflow_check("loss_scale_cell"), returns: *infnan, since: "2.3.0", before: "2.5.0", level: exact}
        - {call: amp.overflow_check("loss_scale_cell"), returns: *kernel, since: "2.5.0"}
        - {call: amp.overflow_check("boost_cell"), returns: *saturation, before: "2.5.0"}
        - {call: amp.overflow_check("boost_cell"), returns: *kernel, since: "2.5.0"}
    saturation:
      env: {MS_ASCEND_CHECK_OVERFLOW_MODE: SATURATION_MODE, MS_DEV_RUNTIME_CONF: "all_finite:True"}
      steps:
        - {call: amp.overflow_check("all_finite"), returns: *saturation}
        - {call: amp.overflow_check("loss_scale_cell"), returns: *saturation}
        - {call: amp.overflow_check("boost_cell"), returns: *saturation}
    lower-case-infnan:
      level: exact
      since: "2.2.0"
      before: "2.3.0"
      env: {MS_ASCEND_CHECK_OVERFLOW_MODE: infnan_mode}
      steps:
        - {call: amp.overflow_check("all_finite"), returns: *saturation}
        - {call: amp.overflow_check("loss_scale_cell"), returns: *saturation}
    lower-case-saturation:
      level: exact
      since: "2.3.0"
      env: {MS_ASCEND_CHECK_OVERFLOW_MODE: saturation_mode}
      steps:
        - call: 'set_context(jit_config={"jit_level": "O0"})'
        - {call: amp.overflow_check("all_finite"), returns: *kernel}
        - {call: amp.overflow_check("loss_scale_cell"), returns: *kernel}
        - {call: amp.overflow_check("boost_cell"), returns: *kernel, since: "2.5.0"}
    read-at-each-call:
      since: "2.2.0"
      steps:
        - {call: amp.overflow_check("all_finite"), setenv: {MS_ASCEND_CHECK_OVERFLOW_MODE: SATURATION_MODE}, returns: *saturation}
        - {call: 'amp.overflow_check("all_finite", toolkit_ok=False)', setenv: {MS_ASCEND_CHECK_OVERFLOW_MODE: INFNAN_MODE}, returns: *infnan}

- id: overflow.ascend910-93-is-like-910b
  statement: From 2.4 on an ascend910_93 is treated as an ascend910b. In 2.2 and 2.3 it is an unknown chip.
  target: Ascend
  level: exact
  hooks: [overflow-check]
  source: {tag: v2.4.0, file: mindspore/python/mindspore/amp.py, symbol: _ascend_910b_target}
  cases:
    infnan:
      since: "2.4.0"
      steps:
        - call: 'set_context(jit_config={"jit_level": "O0"})'
        - {call: 'amp.overflow_check("all_finite", chip="ascend910_93")', returns: *kernel}
        - {call: 'amp.overflow_check("loss_scale_cell", chip="ascend910_93")', returns: *kernel}
        - {call: 'amp.overflow_check("boost_cell", chip="ascend910_93")', returns: *kernel, since: "2.5.0"}
    saturation:
      env: {MS_ASCEND_CHECK_OVERFLOW_MODE: SATURATION_MODE}
      steps:
        - {call: 'amp.overflow_check("all_finite", chip="ascend910_93")', returns: *infnan, since: "2.2.0", before: "2.4.0"}
        - {call: 'amp.overflow_check("all_finite", chip="ascend910_93")', returns: *saturation, since: "2.4.0"}
        - {call: 'amp.overflow_check("loss_scale_cell", chip="ascend910_93")', returns: *saturation}
        - {call: 'amp.overflow_check("boost_cell", chip="ascend910_93")', returns: *saturation}
    unknown-to-the-cell:
      before: "2.4.0"
      env: {MS_ASCEND_CHECK_OVERFLOW_MODE: INFNAN_MODE}
      steps:
        - {call: 'amp.overflow_check("loss_scale_cell", chip="ascend910_93")', returns: *saturation}

- id: overflow.ascend910c-is-like-910b
  statement: In 2.3 alone an ascend910c is treated as an ascend910b.
  target: Ascend
  since: "2.2.0"
  level: exact
  hooks: [overflow-check]
  env: {MS_ASCEND_CHECK_OVERFLOW_MODE: INFNAN_MODE}
  source: {tag: v2.3.0, file: mindspore/python/mindspore/nn/wrap/loss_scale.py, symbol: TrainOneStepWithLossScaleCell}
  cases:
    loss-scale-cell:
      steps:
        - {call: &on-910c 'amp.overflow_check("loss_scale_cell", "ascend910c")', returns: *saturation, before: "2.3.0"}
        - {call: *on-910c, returns: *infnan, since: "2.3.0", before: "2.4.0"}
        - {call: *on-910c, returns: *saturation, since: "2.4.0"}

- id: overflow.other-chips-ignore-the-variable
  statement: >-
    On any other Ascend chip the cells use saturation, and from 2.2 on all_finite uses inf/nan, whatever the
    variable says.
  target: Ascend
  level: exact
  hooks: [overflow-check]
  source: {tag: v2.6.0, file: mindspore/python/mindspore/nn/wrap/loss_scale.py, symbol: get_overflow_status}
  cases:
    all-finite:
      env: {MS_ASCEND_CHECK_OVERFLOW_MODE: SATURATION_MODE}
      steps:
        - {call: 'amp.overflow_check("all_finite", chip="ascend310p")', returns: *saturation, before: "2.2.0"}
        - {call: 'amp.overflow_check("all_finite", chip="ascend310p")', returns: *infnan, since: "2.2.0", before: "2.5.0"}
        - {call: 'amp.overflow_check("all_finite", chip="ascend310p")', returns: *kernel, since: "2.5.0"}
    cells:
      env: {MS_ASCEND_CHECK_OVERFLOW_MODE: INFNAN_MODE}
      steps:
        - {call: 'amp.overflow_check("loss_scale_cell", chip="ascend310p")', returns: *saturation}
        - {call: 'amp.overflow_check("boost_cell", chip="ascend310p")', returns: *saturation}

- id: overflow.without-ascend
  statement: >-
    Without an Ascend, all_finite uses inf/nan. The cells do so on a GPU, and fall to the saturation branch on the
    CPU.
  hooks: [overflow-check]
  source: {tag: v2.6.0, file: mindspore/python/mindspore/nn/wrap/loss_scale.py, symbol: get_overflow_status}
  cases:
    gpu:
      target: GPU
      env: {MS_ASCEND_CHECK_OVERFLOW_MODE: SATURATION_MODE}
      steps:
        - {call: 'amp.overflow_check("all_finite", chip="")', returns: *infnan}
        - {call: 'amp.overflow_check("loss_scale_cell", chip="")', returns: *infnan}
        - {call: 'amp.overflow_check("boost_cell", chip="")', returns: *infnan}
    all-finite-on-the-cpu:
      env: {MS_ASCEND_CHECK_OVERFLOW_MODE: SATURATION_MODE}
      steps:
        - {call: 'amp.overflow_check("all_finite", chip="")', returns: *infnan}
    cells-on-the-cpu:
      level: exact
      env: {MS_ASCEND_CHECK_OVERFLOW_MODE: INFNAN_MODE}
      steps:
        - {call: 'amp.overflow_check("loss_scale_cell", chip="")', returns: *saturation}
        - {call: 'amp.overflow_check("boost_cell", chip="")', returns: *saturation}

- id: overflow.kernel-needs-ascend
  statement: >-
    From 2.5 on all_finite uses the kernel only on Ascend. In 2.3 and 2.4 it does so on any target, with no toolkit
    check. The cells never do on a GPU.
  since: "2.3.0"
  level: exact
  env: {MS_DEV_RUNTIME_CONF: "all_finite:True"}
  hooks: [overflow-check]
  source: {tag: v2.6.0, file: mindspore/python/mindspore/amp.py, symbol: _enable_all_finite}
  cases:
    cpu:
      steps:
        - {call: 'amp.overflow_check("all_finite", chip="", toolkit_ok=False)', returns: *kernel, before: "2.5.0"}
        - {call: 'amp.overflow_check("all_finite", chip="")', returns: *infnan, since: "2.5.0"}
    gpu:
      target: GPU
      steps:
        - {call: 'amp.overflow_check("all_finite", chip="")', returns: *kernel, before: "2.5.0"}
        - {call: 'amp.overflow_check("all_finite", chip="")', returns: *infnan, since: "2.5.0"}
        - {call: 'amp.overflow_check("loss_scale_cell", chip="")', returns: *infnan}
        - {call: 'amp.overflow_check("boost_cell", chip="")', returns: *infnan}

- id: overflow.chip-without-its-target
  statement: >-
    With an Ascend present but not selected, the cells still follow the chip unless the target is GPU. all_finite
    does so only in 2.2.
  devices: [Ascend]
  level: exact
  hooks: [overflow-check]
  source: {tag: v2.6.0, file: mindspore/python/mindspore/nn/wrap/loss_scale.py, symbol: get_overflow_status}
  cases:
    all-finite:
      steps:
        - {call: 'amp.overflow_check("all_finite", chip="ascend910")', returns: *infnan, before: "2.2.0"}
        - {call: 'amp.overflow_check("all_finite", chip="ascend910")', returns: *saturation, since: "2.2.0", before: "2.3.0"}
        - {call: 'amp.overflow_check("all_finite", chip="ascend910")', returns: *infnan, since: "2.3.0"}
    cells-on-the-cpu:
      env: {MS_ASCEND_CHECK_OVERFLOW_MODE: INFNAN_MODE, MS_DEV_RUNTIME_CONF: "all_finite:True"}
      steps:
        - {call: amp.overflow_check("loss_scale_cell"), returns: *saturation, before: "2.2.0"}
        - {call: amp.overflow_check("loss_scale_cell"), returns: *infnan, since: "2.2.0", before: "2.3.0"}
        - {call: amp.overflow_check("loss_scale_cell"), returns: *kernel, since: "2.3.0"}
        - {call: 'amp.overflow_check("loss_scale_cell", toolkit_ok=False)', returns: *infnan, since: "2.4.0"}
        - {call: amp.overflow_check("boost_cell"), returns: *kernel, since: "2.5.0"}
    cells-on-a-gpu:
      target: GPU
      env: {MS_ASCEND_CHECK_OVERFLOW_MODE: SATURATION_MODE}
      steps:
        - {call: amp.overflow_check("loss_scale_cell"), returns: *infnan}
        - {call: amp.overflow_check("boost_cell"), returns: *infnan}

- id: overflow.jit-level-picks-the-kernel
  statement: >-
    The jit_level in the last jit_config turns the kernel on at O0 and O1, and off at O2. The flat key jit_level
    does not.
  target: Ascend
  since: "2.3.0"
  hooks: [overflow-check]
  source: {tag: v2.6.0, file: mindspore/python/mindspore/amp.py, symbol: _enable_all_finite}
  cases:
    O0:
      steps:
        - call: 'set_context(jit_config={"jit_level": "O0"})'
        - {call: amp.overflow_check("all_finite"), returns: *kernel}
        - {call: amp.overflow_check("loss_scale_cell"), returns: *kernel}
        - {call: amp.overflow_check("boost_cell"), returns: *kernel, since: "2.5.0"}
    O1:
      steps:
        - call: 'set_context(jit_config={"jit_level": "O1"})'
        - {call: amp.overflow_check("all_finite"), returns: *kernel}
        - {call: amp.overflow_check("loss_scale_cell"), returns: *kernel}
        - {call: amp.overflow_check("boost_cell"), returns: *kernel, since: "2.5.0"}
    O2:
      steps:
        - call: 'set_context(jit_config={"jit_level": "O2"})'
        - {call: amp.overflow_check("all_finite"), returns: *infnan}
        - {call: amp.overflow_check("loss_scale_cell"), returns: *infnan}
        - {call: amp.overflow_check("boost_cell"), returns: *infnan, since: "2.5.0"}
    boost-cell-ignores-it:
      before: "2.5.0"
      level: exact
      steps:
        - call: 'set_context(jit_config={"jit_level": "O0"})'
        - {call: amp.overflow_check("boost_cell"), returns: *saturation}
    emptied-config:
      since: "2.5.0"
      level: exact
      steps:
        - call: 'set_context(jit_config={"jit_level": "O2"})'
        - call: 'set_context(jit_config={})'
        - {call: amp.overflow_check("all_finite"), returns: *kernel}
    flat-key:
      since: "2.5.0"
      level: exact
      steps:
        - call: set_context(jit_level="O2")
        - {call: amp.overflow_check("all_finite"), returns: *kernel}

- id: overflow.option-picks-the-kernel
  statement: >-
    From 2.3 on the option all_finite in MS_DEV_RUNTIME_CONF turns the kernel on or off, with or without a capital. It
    is found as a substring, and on wins.
  target: Ascend
  hooks: [overflow-check]
  source: {tag: v2.6.0, file: mindspore/python/mindspore/amp.py, symbol: _enable_all_finite}
  cases:
    off-outranks-the-level:
      since: "2.3.0"
      env: {MS_DEV_RUNTIME_CONF: "all_finite:False"}
      steps:
        - call: 'set_context(jit_config={"jit_level": "O0"})'
        - {call: amp.overflow_check("all_finite"), returns: *infnan}
        - {call: amp.overflow_check("loss_scale_cell"), returns: *infnan}
        - {call: amp.overflow_check("boost_cell"), returns: *infnan, since: "2.5.0"}
    lower-case-off-among-others:
      since: "2.3.0"
      env: {MS_DEV_RUNTIME_CONF: "memory_statistics:true,all_finite:false"}
      steps:
        - call: 'set_context(jit_config={"jit_level": "O1"})'
        - {call: amp.overflow_check("all_finite"), returns: *infnan}
        - {call: amp.overflow_check("loss_scale_cell"), returns: *infnan}
        - {call: amp.overflow_check("boost_cell"), returns: *infnan, since: "2.5.0"}
    turned-on:
      since: "2.2.0"
      env: {MS_ASCEND_CHECK_OVERFLOW_MODE: INFNAN_MODE, MS_DEV_RUNTIME_CONF: "all_finite:True"}
      steps:
        - {call: amp.overflow_check("all_finite"), returns: *infnan, before: "2.3.0"}
        - {call: amp.overflow_check("loss_scale_cell"), returns: *infnan, before: "2.3.0"}
        - {call: amp.overflow_check("all_finite"), returns: *kernel, since: "2.3.0"}
        - {call: amp.overflow_check("loss_scale_cell"), returns: *kernel, since: "2.3.0"}
        - {call: amp.overflow_check("boost_cell"), returns: *kernel, since: "2.5.0"}
    on-wins:
      since: "2.3.0"
      level: exact
      env: {MS_DEV_RUNTIME_CONF: "all_finite:False,not_all_finite:true"}
      steps:
        - {call: amp.overflow_check("all_finite"), returns: *kernel}
        - {call: amp.overflow_check("loss_scale_cell"), returns: *kernel}
        - {call: amp.overflow_check("boost_cell"), returns: *kernel, since: "2.5.0"}
    other-spellings-do-nothing:
      since: "2.3.0"
      level: exact
      steps:
        - call: 'set_context(jit_config={"jit_level": "O0"})'
        - {call: amp.overflow_check("all_finite"), setenv: {MS_DEV_RUNTIME_CONF: "all_finite:FALSE,all_finite: false"}, returns: *kernel}
        - call: 'set_context(jit_config={"jit_level": "O2"})'
        - {call: amp.overflow_check("all_finite"), setenv: {MS_DEV_RUNTIME_CONF: "all_finite:TRUE,all_finite:1"}, returns: *infnan}

- id: overflow.option-works-at-O2
  statement: >-
    The option all_finite turns the kernel on at jit_level O2 too.
  target: Ascend
  since: "2.3.0"
  erratum: {kind: docs, documented: The option has an effect only at O0 and O1.}
  hooks: [overflow-check]
  source: {tag: v2.6.0, file: mindspore/python/mindspore/amp.py, symbol: _enable_all_finite}
  cases:
    capital:
      env: {MS_DEV_RUNTIME_CONF: "all_finite:True"}
      steps:
        - call: 'set_context(jit_config={"jit_level": "O2"})'
        - {call: amp.overflow_check("all_finite"), returns: *kernel, documented: {returns: *infnan}}
        - {call: amp.overflow_check("loss_scale_cell"), returns: *kernel, documented: {returns: *infnan}}
        - {call: amp.overflow_check("boost_cell"), returns: *kernel, documented: {returns: *infnan}, since: "2.5.0"}
    lower-case:
      env: {MS_DEV_RUNTIME_CONF: "all_finite:true"}
      steps:
        - call: 'set_context(jit_config={"jit_level": "O2"})'
        - {call: amp.overflow_check("all_finite"), returns: *kernel, documented: {returns: *infnan}}
        - {call: amp.overflow_check("loss_scale_cell"), returns: *kernel, documented: {returns: *infnan}}
        - {call: amp.overflow_check("boost_cell"), returns: *kernel, documented: {returns: *infnan}, since: "2.5.0"}

- id: overflow.rank-table-turns-the-kernel-off
  statement: >-
    From 2.5 on the mere presence of RANK_TABLE_FILE turns the kernel off, whatever else is set.
  target: Ascend
  since: "2.3.0"
  hooks: [overflow-check]
  source: {tag: v2.6.0, file: mindspore/python/mindspore/amp.py, symbol: _enable_all_finite}
  cases:
    outranks-the-option:
      env: {RANK_TABLE_FILE: ranks.json, MS_DEV_RUNTIME_CONF: "all_finite:True"}
      steps:
        - {call: amp.overflow_check("all_finite"), returns: *kernel, before: "2.5.0"}
        - {call: amp.overflow_check("loss_scale_cell"), returns: *kernel, before: "2.5.0"}
        - {call: amp.overflow_check("all_finite"), returns: *infnan, since: "2.5.0"}
        - {call: amp.overflow_check("loss_scale_cell"), returns: *infnan, since: "2.5.0"}
        - {call: amp.overflow_check("boost_cell"), returns: *infnan, since: "2.5.0"}
    empty:
      since: "2.5.0"
      env: {RANK_TABLE_FILE: ""}
      steps:
        - {call: amp.overflow_check("all_finite"), returns: *infnan}
        - {call: amp.overflow_check("loss_scale_cell"), returns: *infnan}
        - {call: amp.overflow_check("boost_cell"), returns: *infnan, since: "2.5.0"}

- id: overflow.toolkit-check-turns-the-kernel-off
  statement: >-
    A failed check of the toolkit's version turns the kernel off, whatever else is set.
  target: Ascend
  since: "2.4.0"
  level: exact
  env: {MS_DEV_RUNTIME_CONF: "all_finite:True"}
  hooks: [overflow-check]
  source: {tag: v2.6.0, file: mindspore/python/mindspore/amp.py, symbol: _enable_all_finite}
  cases:
    outranks-the-option:
      steps:
        - {call: 'amp.overflow_check("all_finite", toolkit_ok=False)', returns: *infnan}
        - {call: 'amp.overflow_check("loss_scale_cell", toolkit_ok=False)', returns: *infnan}
        - {call: 'amp.overflow_check("boost_cell", toolkit_ok=False)', returns: *infnan, since: "2.5.0"}
    ascend910-93:
      steps:
        - {call: 'amp.overflow_check("all_finite", chip="ascend910_93", toolkit_ok=False)', returns: *infnan}
        - {call: 'amp.overflow_check("loss_scale_cell", chip="ascend910_93", toolkit_ok=False)', returns: *infnan}
        - {call: 'amp.overflow_check("boost_cell", chip="ascend910_93", toolkit_ok=False)', returns: *infnan, since: "2.5.0"}
    another-chip:
      steps:
        - {call: 'amp.overflow_check("all_finite", chip="ascend310p", toolkit_ok=False)', returns: *infnan}

- id: overflow.toolkit-is-not-checked
  statement: In 2.3 the toolkit's version does not matter to the kernel.
  target: Ascend
  since: "2.3.0"
  before: "2.4.0"
  env: {MS_DEV_RUNTIME_CONF: "all_finite:True"}
  hooks: [overflow-check]
  source: {tag: v2.3.0, file: mindspore/python/mindspore/amp.py, symbol: _enable_all_finite}
  cases:
    another-toolkit:
      steps:
        - {call: 'amp.overflow_check("all_finite", toolkit_ok=False)', returns: *kernel}
        - {call: 'amp.overflow_check("loss_scale_cell", toolkit_ok=False)', returns: *kernel}

- id: overflow.config-without-a-level-fails
  statement: >-
    A jit_config without jit_level raises KeyError when the decision reaches it. The cells read it first, and
    all_finite last.
  target: Ascend
  since: "2.3.0"
  erratum: {kind: bug, documented: jit_config may hold infer_boost alone.}
  hooks: [overflow-check]
  source: {tag: v2.6.0, file: mindspore/python/mindspore/amp.py, symbol: _enable_all_finite}
  cases:
    all-finite:
      steps:
        - call: 'set_context(jit_config={"infer_boost": "off"})'
        - {call: amp.overflow_check("all_finite"), raises: KeyError, documented: {returns: *kernel}}
    loss-scale-cell:
      steps:
        - call: 'set_context(jit_config={"infer_boost": "off"})'
        - {call: amp.overflow_check("loss_scale_cell"), raises: KeyError, documented: {returns: *kernel}}
    boost-cell:
      steps:
        - call: 'set_context(jit_config={"infer_boost": "off"})'
        - {call: amp.overflow_check("boost_cell"), returns: *saturation, before: "2.5.0"}
        - {call: amp.overflow_check("boost_cell"), raises: KeyError, documented: {returns: *kernel}, since: "2.5.0"}
    even-in-saturation:
      steps:
        - call: 'set_context(jit_config={"infer_boost": "off"})'
        - {call: 'amp.overflow_check("all_finite", chip="ascend910")', raises: KeyError, documented: {returns: *saturation}}
        - {call: 'amp.overflow_check("loss_scale_cell", chip="ascend910")', raises: KeyError, documented: {returns: *saturation}}
        - {call: 'amp.overflow_check("boost_cell", chip="ascend910")', raises: KeyError, documented: {returns: *saturation}, since: "2.5.0"}
    option-comes-first:
      env: {MS_DEV_RUNTIME_CONF: "all_finite:False"}
      steps:
        - call: 'set_context(jit_config={"infer_boost": "off"})'
        - {call: amp.overflow_check("all_finite"), returns: *infnan}
        - {call: amp.overflow_check("loss_scale_cell"), returns: *infnan}
        - {call: amp.overflow_check("boost_cell"), returns: *infnan, since: "2.5.0"}
    rank-table:
      since: "2.5.0"
      env: {RANK_TABLE_FILE: ranks.json}
      steps:
        - call: 'set_context(jit_config={"infer_boost": "off"})'
        - {call: amp.overflow_check("all_finite"), returns: *infnan}
        - {call: amp.overflow_check("loss_scale_cell"), raises: KeyError, documented: {returns: *infnan}}
        - {call: amp.overflow_check("boost_cell"), raises: KeyError, documented: {returns: *infnan}}
    failed-toolkit-check:
      since: "2.4.0"
      steps:
        - call: 'set_context(jit_config={"infer_boost": "off"})'
        - {call: 'amp.overflow_check("all_finite", toolkit_ok=False)', returns: *infnan}
        - {call: 'amp.overflow_check("loss_scale_cell", toolkit_ok=False)', raises: KeyError, documented: {returns: *infnan}}
    gpu:
      target: GPU
      steps:
        - call: 'set_context(jit_config={"infer_boost": "off"})'
        - {call: 'amp.overflow_check("all_finite", chip="")', raises: KeyError, documented: {returns: *infnan}, before: "2.5.0"}
        - {call: 'amp.overflow_check("all_finite", chip="")', returns: *infnan, since: "2.5.0"}
        - {call: 'amp.overflow_check("loss_scale_cell", chip="")', raises: KeyError, documented: {returns: *infnan}}

- id: edges.chips-come-with-their-release
  statement: >-
    A loss-scale cell lets the variable choose the inf/nan check on an ascend910b from 2.2 on, and on an ascend950 from
    2.9 on.
  level: exact
  target: Ascend
  hooks: [overflow-check]
  env: {MS_ASCEND_CHECK_OVERFLOW_MODE: INFNAN_MODE}
  source: {build: 2.10.0, file: mindspore/nn/wrap/loss_scale.py, symbol: TrainOneStepWithLossScaleCell}
  cases:
    ascend910b:
      steps:
        - {call: 'amp.overflow_check("loss_scale_cell")[0]', returns: saturation, before: "2.2.0"}
        - {call: 'amp.overflow_check("loss_scale_cell")[0]', returns: infnan, since: "2.2.0"}
    ascend950:
      steps:
        - {call: 'amp.overflow_check("loss_scale_cell", "ascend950")[0]', returns: saturation, before: "2.9.0"}
        - {call: 'amp.overflow_check("loss_scale_cell", "ascend950")[0]', returns: infnan, since: "2.9.0"}
