# The mutants that no case catches, and why. The reasons are model-labelled; reasons.py explains the kinds.

- kind: equivalent
  reason: >-
    The value is one of a few checked names or numbers, and the new comparison sorts them as the old one did.
  mutants:
    - '_context_keys.py:_mode: ] = mode [== => <=] GRAPH_MODE'
    - '_context_keys.py:_mode: if mode [== => >=] PYNATIVE_MODE and release'
    - '_context_keys.py:_deterministic: set_determinism(value [== => >=] "ON")'
    - '_context_keys.py:_mempool_block: ["mode"] [== => <=] GRAPH_MODE and level'
    - '_settings.py:_warn_if_late: ["device_target"] [== => <=] "Ascend":'
    - '_target.py:for_role: "CPU" if target [== => <=] "Ascend" and role'
    - '_target.py:select: ascend = target [== => <=] "Ascend" if release'
    - '_target.py:select: if target [== => >=] "GPU":'
    - 'amp.py:overflow_check: if caller [== => <=] "all_finite": saturation'
    - 'amp.py:overflow_check: ) elif caller [== => <=] "boost_cell" and release'
    - 'amp.py:overflow_check: kernel = target [!= => <] "GPU", False'
    - 'amp.py:overflow_check: saturation = target [!= => <] "GPU" and ('
    - 'amp.py:overflow_check: toolkit_ok and target [!= => <] "GPU"'
    - 'amp.py:_function_saturates: return target [== => <=] "Ascend"'
    - 'amp.py:_function_saturates: and (target [== => <=] "Ascend" or release'
    - 'amp.py:_function_kernel: toolkit_ok if target [== => <=] "Ascend" else release'
    - 'parallel/_auto_parallel_keys.py:_eager: ["mode"] [== => >=] state.PYNATIVE_MODE'
    - 'parallel/_auto_parallel_keys.py:_dataset_strategy: "full_batch", strategy [== => >=] "full_batch")'
    - 'parallel/_auto_parallel_keys.py:_optimizer_config: if name [== => <=] "gradient_accumulation_shard" and config'
    - 'parallel/_auto_parallel_keys.py:_scheduler: if scheduler [!= => >] "1f1b" and not'
    - 'parallel/_fusion.py:_group: ["device_target"] [== => <=] "Ascend" else "nccl"'
    - 'parallel/_fusion.py:_set_kind: ] if mode [== => >=] "size" else _AUTO_THRESHOLD'
    - 'parallel/_offload_context.py:_read_aio: ["device_target"] [== => <=] "Ascend" and values'
    - 'parallel/_ps_context.py:_enable: (target) [!= => >] target:'
    - 'parallel/_recovery_context.py:_ENABLED: ["device_target"] [== => >=] "GPU")'
    - 'parallel/_utils.py:_is_sharding_propagation: ("search_mode") [== => >=] "sharding_propagation"'
    - 'parallel/_utils.py:_get_device_num: _get_parallel_mode() [== => >=] "stand_alone":'

- kind: equivalent
  reason: >-
    Identity and equality agree here: the operands are small numbers, single characters, a sentinel, or one
    and the same text.
  mutants:
    - '_context_keys.py:_mempool_block: ["mode"] [== => is] GRAPH_MODE and level'
    - '_table.py:Table.__init__: row.default [is not => !=] NO_DEFAULT }'
    - '_table.py:Table.reset: row.default [is not => !=] NO_DEFAULT:'
    - '_target.py:select: ("MS_ENABLE_GE") [== => is] "1")'
    - 'parallel/_auto_parallel_context.py:_AutoParallelContext.__getattr__: if key [!= => is not] name and key'
    - 'parallel/_auto_parallel_keys.py:_eager: ["mode"] [== => is] state.PYNATIVE_MODE'
    - 'parallel/_auto_parallel_keys.py:_optimizer_config: if name [== => is] "gradient_accumulation_shard" and config'
    - 'parallel/_ps_context.py:_enable: (target) [!= => is not] target:'
    - 'parallel/_recovery_context.py:_REQUESTED: ("MS_ENABLE_RECOVERY") [== => is] "1"'
    - 'runtime.py:set_memory: } if huge_page_reserve_size [is => ==] _OMITTED else {'

- kind: equivalent
  reason: >-
    The row now reaches into the range of a later row of the same name, which replaces it.
  mutants:
    - '_context_keys.py:CONTEXT.runtime_num_threads: , until= ["1.10" => "2.0"] ), Key'
    - '_context_keys.py:CONTEXT.auto_tune_mode: , until= ["1.10" => "2.0"] ), Key'
    - '_context_keys.py:CONTEXT.auto_tune_mode: , until= ["2.0" => "2.2"] ), Key'
    - '_context_keys.py:CONTEXT.enable_compile_cache: , until= ["2.0" => "2.2"] ), Key'
    - '_context_keys.py:CONTEXT.enable_compile_cache: , until= ["2.2" => "2.4"] ), Key'
    - '_context_keys.py:CONTEXT.save_graphs: , until= ["1.10" => "2.0"] ), Key'
    - '_context_keys.py:CONTEXT.auto_tune_mode: , until= ["2.2" => "2.4"] ), Key'
    - 'parallel/_offload_context.py:_OFFLOAD.offload_disk_size: , until= ["2.0" => "2.2"] ), Key'
    - 'parallel/_offload_context.py:_OFFLOAD.aio_block_size: , until= ["2.0" => "2.2"] ), Key'

- kind: equivalent
  reason: >-
    Every use of this conversion has refused negative numbers before, so its lower bound never decides.
  mutants:
    - '_checks.py:size_t: = _native_int( [0 => -1] , 2**'

- kind: equivalent
  reason: >-
    The array has one item.
  mutants:
    - '_checks.py:float32: ])[ [0 => -1] ]'

- kind: equivalent
  reason: >-
    The set always holds CPU, so the two operators give the same set.
  mutants:
    - 'machine.py:set_devices: accelerators = devices [- => ^] {"CPU"}'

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

- kind: equivalent
  reason: >-
    The default only passes a check, as its neighbour does, and cannot be read back.
  mutants:
    - 'device_context/ascend/op_tuning.py:aclnn_cache: : bool = [False => True] , cache_queue_length:'
    - 'device_context/ascend/op_tuning.py:aclnn_cache: : int = [10000 => 10001] ) -> None'
    - 'device_context/ascend/op_tuning.py:aclnn_cache: : int = [10000 => 9999] ) -> None'
    - 'device_manager.py:set_recursion_limit: : int = [1000 => 1001] ) -> None'
    - 'device_manager.py:set_recursion_limit: : int = [1000 => 999] ) -> None'

- kind: equivalent
  reason: >-
    The import that now runs only serves an annotation.
  mutants:
    - '_startup/log.py:module: if [ => not] TYPE_CHECKING: from'

- kind: left-out
  reason: >-
    It changes only a message text.
  mutants:
    - '_table.py:Table._unknown: known), [1 => 2] ))'
    - '_table.py:Table._unknown: known), [1 => 0] ))'

- kind: left-out
  reason: >-
    Upstream leaves this default uninitialised.
  mutants:
    - '_speed_up.py:_ROWS.enable_offloading_packed_experts: , object, [False => True] , flag,'

- kind: left-out
  reason: >-
    MSCONTEXT_PROFILE, MSCONTEXT_DEVICES and machine.set_devices are the reference's own, and no part of
    MindSpore's contract. The worker always gives them a plain, valid value.
  mutants:
    - '__init__.py:module: )) except [ValueError => CosmicRayTestingException] as error:'
    - '__init__.py:module: raise [ValueError => TypeError] (f"MSCONTEXT_DEVICES={_devices!r}: {error}"'
    - '_release.py:_choose: (profile) [<= => ==] _number(match'
    - '_release.py:_choose: (match[ [1 => 0] ])]'
    - '_release.py:_choose: if not match [or => and] not older:'
    - '_release.py:_choose: raise [ValueError => TypeError] ( f"MSCONTEXT_PROFILE={version!r} is no MindSpore version from 1.10 on. "'
    - '_release.py:_choose: -1] [!= => <] match[1'
    - '_release.py:_choose: -1] [!= => >] match[1'
    - '_release.py:_choose: -1] [!= => is] match[1'
    - '_release.py:_choose: != match[ [1 => 0] ]:'
    - 'machine.py:set_devices: devices = { ["CPU", *names => *names,] }'
    - 'machine.py:set_devices: raise [ValueError => TypeError] (f"Unknown devices {sorted(unknown)}: choose among CPU, GPU and Ascend."'

- kind: out-of-reach
  reason: >-
    The value follows the machine's core count, so a case can only bound it, and on the machine of this run
    the mutant stays within the bounds.
  mutants:
    - '_context_keys.py:CONTEXT.runtime_num_threads: min(CORES [- => +] 1, 30'
    - '_context_keys.py:CONTEXT.runtime_num_threads: min(CORES [- => *] 1, 30'
    - '_context_keys.py:CONTEXT.runtime_num_threads: min(CORES [- => //] 1, 30'
    - '_context_keys.py:CONTEXT.runtime_num_threads: min(CORES [- => %] 1, 30'
    - '_context_keys.py:CONTEXT.runtime_num_threads: min(CORES [- => **] 1, 30'
    - '_context_keys.py:CONTEXT.runtime_num_threads: min(CORES [- => >>] 1, 30'
    - '_context_keys.py:CONTEXT.runtime_num_threads: min(CORES [- => <<] 1, 30'
    - '_context_keys.py:CONTEXT.runtime_num_threads: min(CORES [- => |] 1, 30'
    - '_context_keys.py:CONTEXT.runtime_num_threads: min(CORES [- => &] 1, 30'
    - '_context_keys.py:CONTEXT.runtime_num_threads: min(CORES [- => ^] 1, 30'
    - '_context_keys.py:CONTEXT.runtime_num_threads: (CORES - [1 => 2] , 30)'
    - '_context_keys.py:CONTEXT.runtime_num_threads: (CORES - [1 => 0] , 30)'
    - '_context_keys.py:CONTEXT.runtime_num_threads: - 1, [30 => 31] ), at_least'
    - '_context_keys.py:CONTEXT.runtime_num_threads: - 1, [30 => 29] ), at_least'
    - '_context_keys.py:CONTEXT.runtime_num_threads: (CORES, [30 => 31] ), at_least'
    - '_context_keys.py:CONTEXT.runtime_num_threads: (CORES, [30 => 29] ), at_least'
    - '_environment.py:CORES: cpu_count() [or => and] 1'
    - '_environment.py:CORES: () or [1 => 2]'
    - '_environment.py:CORES: () or [1 => 0]'
    - '_environment.py:set_import_defaults: (max( [1 => 2] , min('
    - '_environment.py:set_import_defaults: min(CORES [// => +] 8, 16'
    - '_environment.py:set_import_defaults: min(CORES [// => -] 8, 16'
    - '_environment.py:set_import_defaults: min(CORES [// => *] 8, 16'
    - '_environment.py:set_import_defaults: min(CORES [// => /] 8, 16'
    - '_environment.py:set_import_defaults: min(CORES [// => %] 8, 16'
    - '_environment.py:set_import_defaults: min(CORES [// => **] 8, 16'
    - '_environment.py:set_import_defaults: min(CORES [// => >>] 8, 16'
    - '_environment.py:set_import_defaults: min(CORES [// => <<] 8, 16'
    - '_environment.py:set_import_defaults: min(CORES [// => |] 8, 16'
    - '_environment.py:set_import_defaults: min(CORES [// => &] 8, 16'
    - '_environment.py:set_import_defaults: min(CORES [// => ^] 8, 16'
    - '_environment.py:set_import_defaults: (CORES // [8 => 9] , 16)'
    - '_environment.py:set_import_defaults: (CORES // [8 => 7] , 16)'
    - '_environment.py:set_import_defaults: // 8, [16 => 17] )))'
    - '_environment.py:set_import_defaults: // 8, [16 => 15] )))'

- kind: out-of-reach
  reason: >-
    The value follows the memory that is free, so a case can only bound it.
  mutants:
    - 'parallel/_offload_context.py:_read_cpu_size: ]) * [1024 => 1025] for line in'
    - 'parallel/_offload_context.py:_read_cpu_size: ]) * [1024 => 1023] for line in'

- kind: out-of-reach
  reason: >-
    It shows only for a negative DEVICE_ID, on which MindSpore's import aborts the process. No case can expect
    a crash.
  mutants:
    - '_checks.py:uint32_slot: = _native_int( [0 => -1] , 2**'

- kind: out-of-reach
  reason: >-
    It changes the content of a file, and a case sees only the name and mode.
  mutants:
    - 'parallel/_recovery_context.py:_write: , sort_keys= [True => False] )'
    - 'parallel/_recovery_context.py:_start: name in ( ["storage_file_path", "scheduler_storage_file_path" => "scheduler_storage_file_path",] ) }'
    - 'parallel/_recovery_context.py:_start: ("storage_file_path", ["scheduler_storage_file_path" => ] ) }'
    - 'parallel/_recovery_context.py:_start: config, { ["recovery": {"storage_type": 1, ** => ] }, 0o644'
    - 'parallel/_recovery_context.py:_start: "recovery": { ["storage_type": 1, **stores => **stores,] }},'
    - 'parallel/_recovery_context.py:_start: : 1, [**stores => ] }},'
    - 'parallel/_recovery_context.py:_start: {"storage_type": [1 => 2] , **stores'
    - 'parallel/_recovery_context.py:_start: {"storage_type": [1 => 0] , **stores'

- kind: out-of-reach
  reason: >-
    It needs a machine that a case cannot arrange: a folder that it may not write, a race, a file named after
    the current second, or no /proc/meminfo.
  mutants:
    - '_paths.py:_make_folder: , exist_ok= [True => False] )'
    - '_paths.py:created_folder: raise [ValueError => TypeError] (f"{key}: no permission to create {path!r}."'
    - '_paths.py:unused_file: raise [ValueError => TypeError] (f"{key}: {os.path.basename(path)!r} exists too."'
    - 'parallel/_offload_context.py:_read_cpu_size: with suppress( [OSError => ValueError] ), open'

- kind: out-of-reach
  reason: >-
    The extra notice comes beside the one for ascend_config, and a case can forbid notices only all together.
  mutants:
    - '_speed_up.py:apply_file: .since( ["2.6" => "2.5"] ):'

- kind: equivalent
  reason: >-
    The variable gets another value before its first use.
  mutants:
    - '_startup/log.py:level: = screen_level = [2 => 3]'
    - '_startup/native_log.py:_quiet: _quiet = [False => True]'

- kind: equivalent
  reason: >-
    The flags share no bit, so both operators give the same number.
  mutants:
    - '_startup/native_log.py:warn: os.O_CREAT [| => ^] os.O_APPEND'

- kind: equivalent
  reason: >-
    The target is one of three names, and none sorts before "Ascend".
  mutants:
    - 'machine.py:_start: has_pool or target [== => <=] "Ascend":'

- kind: equivalent
  reason: >-
    The row of the next release has the same name, and replaces it.
  mutants:
    - 'parallel/_offload_context.py:_OFFLOAD.offload_disk_size: , before= ["2.1.0" => "2.1.1"] ), Key'

- kind: left-out
  reason: >-
    It changes how the reference maps MSCONTEXT_PROFILE, or what it calls its release. That is its own, and no part of
    MindSpore's contract; tests/reference checks it.
  mutants:
    - '_release.py:VERSIONS: , "2.2.0", ["2.2.1", => ] "2.2.10", "2.2.11"'
    - '_release.py:VERSIONS: , "2.2.11", ["2.2.12", => ] "2.2.13", "2.2.14"'
    - '_release.py:VERSIONS: , "2.7.1", ["2.7.2", => ] "2.8.0", "2.9.0"'
    - '_release.py:_choose: raise [ValueError => TypeError] (f"MSCONTEXT_PROFILE={name!r} is no MindSpore version from 1.10 on, such as 2.3.1."'
    - '_release.py:_choose: "{name}.")] [!= => ==] lower[-'
    - '_release.py:_choose: lower[- [1 => 0] :]:'
    - '_release.py:PROFILE: ) if version [== => !=] VERSION),'

- kind: left-out
  reason: >-
    communication.init() is outside the contract. Only the dry run and the stand-in come here.
  mutants:
    - 'machine.py:_start: has_pool or target [== => is] "Ascend":'
    - 'machine.py:initialize_communication: if [ => not] ( release.'
    - 'machine.py:initialize_communication: ["device_target"] [== => >] "Ascend" and "Ascend"'
    - 'machine.py:initialize_communication: ["device_target"] [== => is] "Ascend" and "Ascend"'

- kind: out-of-reach
  reason: >-
    It changes whether a record also reaches the screen, or whether its file stays open. A case sees neither.
  mutants:
    - '_startup/log.py:logger: propagate = screen_level [<= => ==] 2'
    - '_startup/log.py:logger: = screen_level <= [2 => 1]'
    - '_startup/log_file.py:LogFile.emit: if [ => not] self.stream'

- kind: gap
  reason: >-
    It shows only for an unusual value, or in a detail that no rule states: a second colon in an item, a mode's last bit,
    a line break in a variable, GLOG_v=3 beside a bad native variable, a size beside the start of an Ascend, an entry
    that sorts before the empty path, or a setter looked up in its device's package.
  mutants:
    - '_configs.py:ascend_config: , value) [== => <=] ("parallel_speed_up_json_path",'
    - '_startup/fault_tolerance.py:_items: )[: [2 => 3] ]'
    - '_startup/log_settings.py:start: "2.4.0") else [0o777 => 510] , exist_ok='
    - '_startup/native_log.py:_send_to_files: "GLOG_logfile_mode") & [0o777 => 510]'
    - '_startup/native_log.py:_warn_of_bad_values: re.ASCII [| => %] re.DOTALL'
    - '_startup/native_log.py:start: ) in ( ["3", "4" => "4",] )'
    - 'machine.py:_start: ("max_device_memory") [== => <=] CONTEXT.rows'
    - 'machine.py:_start: ("max_device_memory") [== => >=] CONTEXT.rows'
    - 'device_context/ascend/__init__.py:module: .since( ["2.6.0" => "2.7.0"] ):'
