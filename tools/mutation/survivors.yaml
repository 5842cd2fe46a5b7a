# The mutants that no case catches, and why. The reasons are model-labelled; reasons.py explains the kinds.

- kind: equivalent
  reason: >-
    The value is one of a few checked names or numbers, and the new comparison sorts them as the old one did.
  mutants:
    - '_affinity.py:_finds_the_cores: ("PATH") [== => <=] "":'
    - '_context_keys.py:_mode: ] = mode [== => <=] GRAPH_MODE'
    - '_context_keys.py:_mode: if mode [== => >=] PYNATIVE_MODE and release'
    - '_context_keys.py:_deterministic: set_determinism(value [== => >=] "ON")'
    - '_startup/log_settings.py:start: , "01") [== => <=] "0"'
    - '_startup/native_log.py:_warn_of_bad_values: is_too_large = variable [== => >=] "VLOG_v" and any'
    - '_startup/variables.py:_choose_protobuf: if backend [== => >=] "upb" and release'
    - '_state.py:in_graph_mode: ["mode"] [== => <=] GRAPH_MODE)'
    - '_target.py:for_role: "CPU" if target [== => <=] "Ascend" and role'
    - '_target.py:select: is_ascend = target [== => <=] "Ascend"'
    - '_target.py:select: if target [== => >=] "GPU":'
    - 'amp.py:overflow_check: if caller [== => <=] "all_finite": saturation'
    - 'amp.py:overflow_check: ) elif caller [== => <=] "boost_cell" and release'
    - 'device_context/_shared.py:how_many: 1 if device [== => <=] "CPU" else _CARDS'
    - 'device_context/_shared.py:how_many: 1 if device [== => >=] "CPU" else _CARDS'
    - 'jobs/_compiling.py:use_numpy: or (how [== => >=] "jit" and release'
    - 'jobs/_compiling.py:use_numpy: if level [!= => <] _LAX:'
    - 'jobs/_compiling.py:take_wrong_gradient: ValueError if wrong [== => >=] "shape" else TypeError'
    - 'jobs/_output.py:saved_graphs: ()) [<= => ==] 0:'
    - 'jobs/_output.py:saved_node: "source": detail [== => >=] 2, "name"'
    - 'jobs/_output.py:saved_node: "name": detail [== => >=] 2 and cached_variable'
    - 'jobs/_output.py:saved_node: "class": detail [== => >=] 2 and CONTEXT'
    - 'jobs/_output.py:logged: ("PARSER") [== => <=] 0, "parser_info"'
    - 'jobs/_output.py:native_log_files: ["GLOG_logtostderr"] [!= => >] "0" or log'
    - 'jobs/_output.py:native_log_files: log.level [== => <=] 0 and at_import'
    - 'jobs/_output.py:profiler_options: (activities) [<= => <] {"CPU",'
    - 'jobs/_running.py:plans_memory: , by_key) [== => >=] "O1")'
    - 'jobs/_running.py:bound_cores: cores if 0 [< => !=] len(cores'
    - 'jobs/_running.py:bound_cores: (cores) [< => !=] state.hardware'
    - 'jobs/_shared.py:is_graph: and (how [== => >=] "jit" or state'
    - 'jobs/_shared.py:start: if how [== => <=] "cell" and not'
    - 'jobs/_training.py:optimizer_is_sharded: not ( mode [== => <=] "data_parallel" and state'
    - 'parallel/_auto_parallel_keys.py:_dataset_strategy: "full_batch", strategy [== => >=] "full_batch")'
    - 'parallel/_auto_parallel_keys.py:_optimizer_config: if name [== => <=] "gradient_accumulation_shard" and config'
    - 'parallel/_auto_parallel_keys.py:_scheduler: if scheduler [!= => >] "1f1b" and not'
    - 'parallel/_fusion.py:_set_kind: ] if mode [== => >=] "size" else _AUTO_THRESHOLD'
    - 'parallel/_ps_context.py:_enable: (target) [!= => >] target:'
    - 'parallel/_utils.py:_is_sharding_propagation: ("search_mode") [== => >=] "sharding_propagation"'
    - 'parallel/_utils.py:_get_device_num: _get_parallel_mode() [== => >=] "stand_alone":'
    - 'parallel/auto_parallel.py:AutoParallel.dataset_strategy: ] = config [== => >=] "full_batch"'
    - 'parallel/auto_parallel.py:AutoParallel._start_compiling: ["device_num"] [== => <=] 1'
    - 'parallel/auto_parallel.py:AutoParallel._start_compiling: ["pipeline_stages"] [> => !=] 1 else {'

- kind: equivalent
  reason: >-
    Identity and equality agree here: the operands are small numbers, single characters, a sentinel, or one and
    the same text.
  mutants:
    - '_affinity.py:_finds_the_cores: ("PATH") [== => is] "":'
    - '_device_limit.py:set_device_limit: ) if cores [!= => is not] _UNCHANGED})'
    - '_environment.py:leading_number: ) if rest [!= => is not] unsigned else None'
    - '_launch.py:set_kernel_launch_capture: if op_capture_skip [is not => !=] OMITTED and release'
    - '_startup/fault_tolerance.py:read_switches: ("ARF") [== => is] "1":'
    - '_startup/fault_tolerance.py:read_switches: ("HCCL_STATUS_SAVE") [== => is] "1":'
    - '_startup/log_settings.py:start: , "01") [== => is] "0"'
    - '_startup/native_log.py:_warn_of_bad_values: is_too_large = variable [== => is] "VLOG_v" and any'
    - '_startup/native_log.py:start: ("GLOG_logtostderr") [== => is] "0":'
    - '_state.py:in_graph_mode: ["mode"] [== => is] GRAPH_MODE)'
    - '_table.py:Table.__init__: row.kind [is not => !=] object}'
    - '_table.py:Table.__init__: row.default [is not => !=] NO_DEFAULT }'
    - '_table.py:Table.reset: row.default [is not => !=] NO_DEFAULT:'
    - '_target.py:select: ("MS_ENABLE_GE") [== => is] "1")'
    - 'device_context/_shared.py:how_many: 1 if device [== => is] "CPU" else _CARDS'
    - 'jobs/_compiling.py:use_numpy: if level [!= => is not] _LAX:'
    - 'jobs/_compiling.py:copied_parameters: ] if level [== => is] "0" else ['
    - 'jobs/_compiling.py:boosts_inference: ("MS_DEV_BOOST_INFER") [!= => is not] "0"'
    - 'jobs/_compiling.py:gradient_is_a_graph: ="2.7.0") [== => is] "1"'
    - 'jobs/_output.py:saved_node: ="2.0.0rc1") [!= => is not] "1", "class"'
    - 'jobs/_output.py:_recorder_folder: ("MS_RDR_ENABLE") [== => is] "1", "mode"'
    - 'jobs/_output.py:fail_to_compile: ("MS_EXCEPTION_DISPLAY_LEVEL") [!= => is not] "1", }'
    - 'jobs/_output.py:printed: ="2.2.14") [== => is] "1", "fallback"'
    - 'jobs/_output.py:native_log_files: ["GLOG_logtostderr"] [!= => is not] "0" or log'
    - 'jobs/_output.py:native_log_files: ("GLOG_max_log_size") [== => is] "1" else 1'
    - 'jobs/_running.py:error_comes_at: ="2.7.0") [== => is] "1", cached_variable'
    - 'jobs/_running.py:error_comes_at: ="2.7.0") [== => is] "1", )'
    - 'jobs/_running.py:bound_cores: cores if 0 [< => is not] len(cores'
    - 'jobs/_running.py:bound_cores: (cores) [< => is not] state.hardware'
    - 'jobs/_shared.py:is_switched_on: , before) [== => is] "1"'
    - 'jobs/_shared.py:is_graph: return switch [!= => is not] "0" and ('
    - 'jobs/_shared.py:only_simulates: "2.2.14")) [== => is] "0":'
    - 'jobs/_training.py:change_mode_after_initializer: ) and was_automatic [!= => is not] _is_in_auto_parallel_mode()'
    - 'jobs/_training.py:defaults_of: each.default [is not => !=] each.empty'
    - 'parallel/_auto_parallel_keys.py:_optimizer_config: if name [== => is] "gradient_accumulation_shard" and config'
    - 'parallel/_ps_context.py:_enable: (target) [!= => is not] target:'
    - 'parallel/_recovery_context.py:_REQUESTED: ("MS_ENABLE_RECOVERY") [== => is] "1"'
    - 'parallel/auto_parallel.py:AutoParallel.hsdp: 0 and shard_size [!= => is not] -1:'
    - 'runtime.py:set_memory: } if huge_page_reserve_size [is => ==] OMITTED else {'

- kind: equivalent
  reason: >-
    The new number falls on the same side of every comparison that it reaches, or is never read.
  mutants:
    - '_startup/native_log.py:verbose_levels: return range( [0 => 1] )'
    - '_startup/native_log.py:verbose_levels: return range( [0 => -1] )'
    - '_startup/native_log.py:verbose_levels: else range( [0 => 1] )'
    - '_startup/native_log.py:verbose_levels: else range( [0 => -1] )'
    - 'jobs/_compiling.py:use_numpy: level = [0 => 1] if own_level =='
    - 'jobs/_compiling.py:use_numpy: level = [0 => -1] if own_level =='
    - 'jobs/_fusion.py:_PASSES: "cluster": ( [1 => 0] , "cluster.graph_kernel_cluster")'
    - 'jobs/_output.py:_KINDS: "stages": ( [1 => 0] , "validate")'
    - 'jobs/_output.py:saved_graphs: interval) or [0 => -1] ) < 1'
    - 'jobs/_output.py:_has_too_many_threads: ("inter_op_parallel_num", [0 => 1] ))'
    - 'jobs/_output.py:_has_too_many_threads: ("inter_op_parallel_num", [0 => -1] ))'
    - 'jobs/_running.py:wants_a_pipeline: "runtime_num_threads"] = [1 => 2]'
    - 'jobs/_running.py:wants_a_pipeline: "runtime_num_threads"] = [1 => 0]'
    - 'jobs/_running.py:pool_gigabytes: : int = [0 => 1] ) -> float'
    - 'jobs/_running.py:pool_gigabytes: : int = [0 => -1] ) -> float'

- kind: equivalent
  reason: >-
    Another entry stores the same value, or the entry has no effect and cannot be read back.
  mutants:
    - 'jobs/_output.py:logged: ) }, ["python_warning": log.shows_warnings(), => ] "parser_debug": _native_level'
    - 'parallel/auto_parallel.py:AutoParallel.__init__: : "", ["save_file": "", => ] "only_trainable_params": True'
    - 'parallel/auto_parallel.py:AutoParallel.__init__: 1), ["comm_fusion": {}, => ] "strategy_ckpt_save_file": ""'
    - 'parallel/auto_parallel.py:AutoParallel.__init__: {}, ["strategy_ckpt_save_file": "", => ] "dataset_strategy": "data_parallel"'
    - 'parallel/auto_parallel.py:AutoParallel.__init__: : "", ["dataset_strategy": "data_parallel", => ] "full_batch": False'
    - 'parallel/auto_parallel.py:AutoParallel.__init__: : "data_parallel", ["full_batch": False, => ] "force_fp32_communication": False'
    - 'parallel/auto_parallel.py:AutoParallel.__init__: : False, ["group_ckpt_save_file": "", => ] "dump_local_norm": False'

- kind: equivalent
  reason: >-
    Both ways give the same logger, or one that lets the same levels through.
  mutants:
    - '_startup/log.py:logger: if level [<= => ==] 2 and file_handler'
    - '_startup/log.py:logger: if level [<= => <] 2 and file_handler'
    - '_startup/log.py:logger: if level <= [2 => 1] and file_handler is'
    - '_startup/log.py:logger: ("mscontext", [10 => 9] * (level'

- kind: equivalent
  reason: >-
    The variable gets another value before its first use.
  mutants:
    - '_startup/log.py:level: = screen_level = [2 => 3]'
    - '_startup/log.py:level: = screen_level = [2 => 1]'
    - '_startup/native_log.py:_quiet: _quiet = [False => True]'

- kind: equivalent
  reason: >-
    There is one item, so the first is the last and the two operators agree.
  mutants:
    - '_checks.py:float32: ])[ [0 => -1] ]'
    - 'parallel/_auto_parallel_context.py:_setter.setter: (args) [+ => ^] len(kwargs'
    - 'parallel/_auto_parallel_context.py:_setter.setter: ))[ [0 => -1] ])'

- kind: equivalent
  reason: >-
    The native log has made the folder already in these releases.
  mutants:
    - '_startup/log_settings.py:start: .since( ["2.4.0" => "2.3.1"] ) else 0o777'
    - '_startup/log_settings.py:start: .since( ["2.4.0" => "2.4.1"] ) else 0o777'

- kind: equivalent
  reason: >-
    The import that now runs only serves an annotation.
  mutants:
    - '__init__.py:module: if [ => not] TYPE_CHECKING: from'
    - '_startup/log.py:module: if [ => not] TYPE_CHECKING: from'

- kind: equivalent
  reason: >-
    The two operators agree on these operands: truth values, or a set that always holds CPU.
  mutants:
    - '_release.py:within: since]) [& => *] (before is'
    - 'machine.py:set_devices: accelerators = devices [- => ^] {"CPU"}'

- kind: equivalent
  reason: >-
    Every use of this conversion has refused negative numbers before, so its lower bound never decides.
  mutants:
    - '_checks.py:size_t: = _native_int( [0 => -1] , 2**'

- kind: equivalent
  reason: >-
    Without this check the look-up that follows raises the same KeyError.
  mutants:
    - 'parallel/_fusion.py:_set_kind: if not { ["mode", "config" => "config",] } <= mapping'

- kind: equivalent
  reason: >-
    The function takes its first argument by position in every call.
  mutants:
    - '_release.py:require: : str, [* => /] , since:'

- kind: left-out
  reason: >-
    It changes how the reference takes MSCONTEXT_PROFILE, MSCONTEXT_DEVICES or machine.set_devices. Those are its
    own, and no part of MindSpore's contract; tests/reference checks them.
  mutants:
    - '__init__.py:module: )) except [ValueError => CosmicRayTestingException] as error:'
    - '__init__.py:module: raise [ValueError => TypeError] (f"MSCONTEXT_DEVICES={_devices!r}: {error}"'
    - '_release.py:VERSIONS: , "2.2.0", ["2.2.1", => ] "2.2.10", "2.2.11"'
    - '_release.py:VERSIONS: , "2.2.10", ["2.2.11", => ] "2.2.12", "2.2.13"'
    - '_release.py:VERSIONS: , "2.2.12", ["2.2.13", => ] "2.2.14", "2.3.0"'
    - '_release.py:_BY_SHORT_NAME: : "2.4.0", ["2.5": "2.5.0", => ] "2.6": "2.6.0"'
    - '_release.py:_BY_SHORT_NAME: : "2.5.0", ["2.6": "2.6.0", => ] "2.7": "2.7.2"'
    - '_release.py:_BY_SHORT_NAME: : "2.6.0", ["2.7": "2.7.2", => ] "2.10": "2.10.0"'
    - '_release.py:_BY_SHORT_NAME: : "2.7.2", ["2.10": "2.10.0", => ] }'
    - '_release.py:_numbers: part) if [ => not] match else ('
    - '_release.py:_choose: VERSIONS if numbers [and => or] _numbers(known'
    - '_release.py:_choose: numbers)] [<= => ==] numbers]'
    - '_release.py:_choose: numbers)] [<= => !=] numbers]'
    - '_release.py:_choose: numbers)] [<= => <] numbers]'
    - '_release.py:_choose: numbers)] [<= => >] numbers]'
    - '_release.py:_choose: numbers)] [<= => >=] numbers]'
    - '_release.py:_choose: numbers)] [<= => is] numbers]'
    - '_release.py:_choose: numbers)] [<= => is not] numbers]'
    - '_release.py:_choose: if not [ => not] lower: raise'
    - '_release.py:_choose: if [not => ] lower:'
    - '_release.py:_choose: raise [ValueError => TypeError] (f"MSCONTEXT_PROFILE={name!r} is no MindSpore version from 1.10 on, such as 2.3.1."'
    - '_release.py:_choose: if not [ => not] version.startswith'
    - '_release.py:_choose: if [not => ] version.startswith'
    - '_release.py:_choose: f"{name}.") [or => and] any(known'
    - 'machine.py:set_devices: devices = { ["CPU", *names => *names,] }'
    - 'machine.py:set_devices: raise [ValueError => TypeError] (f"Unknown devices {sorted(unknown)}: choose among CPU, GPU and Ascend."'

- kind: left-out
  reason: >-
    It shows only after communication.init(), which no case can call. The dry run and the stand-in come here, and
    tests/contract/test_late.py checks it.
  mutants:
    - 'machine.py:initialize_communication: : int = [0 => 1] , ranks:'
    - 'machine.py:initialize_communication: : int = [0 => -1] , ranks:'
    - 'machine.py:initialize_communication: : int = [1 => 2] ) -> None'
    - 'machine.py:initialize_communication: : int = [1 => 0] ) -> None'
    - 'machine.py:initialize_communication: if [ => not] release.since'
    - 'machine.py:initialize_communication: .since( ["2.3.0" => "2.2.14"] ) and state'
    - 'machine.py:initialize_communication: .since( ["2.3.0" => "2.3.1"] ) and state'
    - 'machine.py:initialize_communication: ("2.3.0") [and => or] state.runs_on'
    - 'machine.py:initialize_communication: ("Ascend") [and => or] "Ascend" in state'
    - 'machine.py:initialize_communication: if [ => not] "device_id" not in'
    - 'machine.py:initialize_communication: state.pinned [and => or] not os.'
    - 'machine.py:initialize_communication: .pinned and [not => ] os.environ'
    - 'machine.py:initialize_communication: pinned and not [os.environ => {}] .get('
    - 'machine.py:initialize_communication: (allocates= [False => True] )'
    - 'parallel/auto_parallel.py:AutoParallel.__init__: , "global_rank": [0 => 1] if state.'
    - 'parallel/auto_parallel.py:AutoParallel.__init__: , "global_rank": [0 => -1] if state.'

- kind: left-out
  reason: >-
    It changes the size of the pretend machine or what happens at that size, which no rule fixes: its cores, its
    cards, or a card's cores and memory.
  mutants:
    - '_affinity.py:_cores_in: first <= last [>= => >] state.hardware'
    - '_device_limit.py:_WHOLE_CHIP: {"cube_core_num": [24 => 25] , "vector_core_num":'
    - '_device_limit.py:_WHOLE_CHIP: {"cube_core_num": [24 => 23] , "vector_core_num":'
    - '_device_limit.py:_WHOLE_CHIP: , "vector_core_num": [48 => 49] }'
    - '_device_limit.py:_WHOLE_CHIP: , "vector_core_num": [48 => 47] }'
    - '_state.py:hardware: {"cores": [256 => 257] })'
    - '_state.py:hardware: {"cores": [256 => 255] })'
    - 'device_context/_shared.py:_CARDS: _CARDS = [8 => 9]'
    - 'device_context/_shared.py:_CARDS: _CARDS = [8 => 7]'
    - 'machine.py:_CARD_GIGABYTES: _CARD_GIGABYTES = [64 => 63]'
    - 'machine.py:_start: on_ascend and limit [> => >=] _CARD_GIGABYTES:'

- kind: left-out
  reason: >-
    The worker finds a name in context or in a submodule too, so no case asks whether the package itself has it.
  mutants:
    - '__init__.py:_others: _others = ( ["DEBUG", => ] "RELEASE", "get_jit_config"'
    - '__init__.py:_others: ("DEBUG", ["RELEASE", => ] "get_jit_config", "reset_ps_context"'
    - '__init__.py:_others: , "RELEASE", ["get_jit_config", => ] "reset_ps_context")'
    - '__init__.py:_others: "RELEASE", "get_jit_config" [, "reset_ps_context" => ] )'
    - '__init__.py:module: .since( ["2.6.0" => "2.7.0"] ):'

- kind: left-out
  reason: >-
    It changes only a message text.
  mutants:
    - '_table.py:Table._unknown: known), [1 => 2] ))'
    - '_table.py:Table._unknown: known), [1 => 0] ))'

- kind: left-out
  reason: >-
    It changes only how the reference is reset between cases, and a failure counts only in a process of its own.
  mutants:
    - '_state.py:save: , _ in [_saved.values() => []] : tracked('
    - '_state.py:restore: , inner in [_saved.values() => []] : container.'

- kind: left-out
  reason: >-
    Upstream leaves this default uninitialised.
  mutants:
    - '_speed_up.py:_ROWS.enable_offloading_packed_experts: , object, [False => True] , flag,'

- kind: out-of-reach
  reason: >-
    It needs a machine that a case cannot arrange: a folder that it may not write, a race, a file named after the
    current second, no /proc/meminfo, no count of its cores, or a protobuf built with cpp.
  mutants:
    - '_environment.py:CORES: () or [1 => 2]'
    - '_environment.py:CORES: () or [1 => 0]'
    - '_paths.py:_make_folder: , exist_ok= [True => False] )'
    - '_paths.py:created_folder: raise [ValueError => TypeError] (f"{key}: no permission to create {path!r}."'
    - '_paths.py:unused_file: raise [ValueError => TypeError] (f"{key}: {os.path.basename(path)!r} exists too."'
    - '_startup/log_settings.py:_make_top_folder: , exist_ok= [True => False] )'
    - '_startup/native_log.py:warn: .suppress( [OSError => ValueError] ), open'
    - '_startup/native_log.py:_list_verbose_levels: .suppress( [OSError => ValueError] ), open'
    - '_startup/native_log.py:_send_to_files: .suppress( [OSError => ValueError] ):'
    - '_startup/variables.py:_choose_protobuf: ("python", ["cpp", => ] "upb"):'
    - 'parallel/_offload_context.py:_read_cpu_size: with suppress( [OSError => ValueError] ), open'

- kind: out-of-reach
  reason: >-
    The real job sees too little to tell: it measures the pool to a quarter of a GB, and the native code logs at
    only a few verbose levels.
  mutants:
    - '_startup/native_log.py:verbose_levels: or 2** [31 => 30] - 1)'
    - '_startup/native_log.py:verbose_levels: 2**31 [- => >>] 1)'
    - '_startup/native_log.py:verbose_levels: **31 - [1 => 2] )'
    - 'jobs/_output.py:logged: , "verbose_above_1": [10_000 => 10001] in verbose,'
    - 'jobs/_running.py:pool_gigabytes: first if megabytes [<= => <] first * 1024'
    - 'jobs/_running.py:pool_gigabytes: <= first * [1024 => 1025] else max('
    - 'jobs/_running.py:pool_gigabytes: <= first * [1024 => 1023] else max('

- kind: out-of-reach
  reason: >-
    The value follows the memory that is free, so a case can only bound it.
  mutants:
    - 'parallel/_offload_context.py:_read_cpu_size: ]) * [1024 => 1025] for line in'
    - 'parallel/_offload_context.py:_read_cpu_size: ]) * [1024 => 1023] for line in'

- kind: out-of-reach
  reason: >-
    It changes whether a log file is opened early or stays open. A case sees neither.
  mutants:
    - '_startup/log_file.py:LogFile.__init__: , delay= [True => False] )'
    - '_startup/log_file.py:LogFile.emit: if [ => not] self.stream'

- kind: out-of-reach
  reason: >-
    The extra notice comes beside the one for ascend_config, and a case can forbid notices only all together.
  mutants:
    - '_speed_up.py:apply_file: .since( ["2.6.0" => "2.5.0"] ):'

- kind: gap
  reason: >-
    It moves a boundary in a release that was never run, and for which no rule states what the job or the read
    returns.
  mutants:
    - 'jobs/_compiling.py:use_numpy: , since= ["2.1.0" => "2.0.0"] ):'
    - 'jobs/_compiling.py:export_and_load: , since= ["2.1.0" => "2.0.0"] ) == str'
    - 'jobs/_compiling.py:module_is_compiled: , since= ["2.1.0" => "2.0.0"] ).split'
    - 'jobs/_compiling.py:module_is_compiled: , since= ["2.1.0" => "2.0.0"] ).split #2'
    - 'jobs/_compiling.py:gradient_is_a_graph: , since= ["2.4.0" => "2.3.1"] , before='
    - 'jobs/_output.py:saved_node: , since= ["2.0.0rc1" => "1.10.1"] ) != "1"'
    - 'jobs/_output.py:saved_node: , since= ["2.0.0rc1" => "2.0.0"] ) != "1"'
    - 'jobs/_output.py:_recorder_folder: .since( ["2.7.0" => "2.7.1"] ) or not'
    - 'jobs/_output.py:logged: , since= ["2.3.0" => "2.3.1"] ))'
    - 'jobs/_training.py:exits_on_request: , since= ["2.4.0" => "2.3.1"] )'
    - 'jobs/_training.py:tolerates_faults: , since= ["2.4.0" => "2.3.1"] ) for switch'
    - 'jobs/_training.py:starts_checksums: , since= ["2.7.1" => "2.7.0"] )'
    - 'parallel/_ps_context.py:_read_password: .before( ["2.7.0" => "2.7.1"] ) else None'

- kind: gap
  reason: >-
    The default shows only in the function's signature. A mutant meets only the cases that call the function, and
    reading a signature is no call.
  mutants:
    - 'device_context/ascend/op_tuning.py:aclnn_cache: : bool = [False => True] , cache_queue_length:'
    - 'device_context/ascend/op_tuning.py:aclnn_cache: : int = [10000 => 10001] ) -> None'
    - 'device_context/ascend/op_tuning.py:aclnn_cache: : int = [10000 => 9999] ) -> None'
    - 'device_manager.py:set_recursion_limit: : int = [1000 => 1001] ) -> None'
    - 'parallel/auto_parallel.py:AutoParallel.hsdp: : int = [- => +] 1, threshold'
    - 'parallel/auto_parallel.py:AutoParallel.hsdp: : int = [- => ] 1, threshold'

- kind: gap
  reason: >-
    It shows only for an unusual value that no rule states: a number of cores below -1, a machine with one core,
    or a variable outside its documented values.
  mutants:
    - '_device_limit.py:set_device_limit: ) if cores [!= => >] _UNCHANGED})'
    - '_startup/variables.py:_start_logging: , "cpp") [== => <=] "cpp"'
    - 'jobs/_compiling.py:export_and_load: ="2.1.0") [== => >=] str(_LAX'
    - 'jobs/_compiling.py:copied_parameters: ] if level [== => <=] "0" else ['
    - 'jobs/_output.py:_has_too_many_threads: (CORES, [2 => 1] )'
