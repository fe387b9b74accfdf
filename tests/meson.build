check = dependency('check', version: '>= 0.13', required: get_option('tests'))
can_wrap = cc.has_link_argument('-Wl,--wrap=g_try_malloc0')

absent = dependency('', required: false)
test_environment = {
  'GRIDREC': gridrec.full_path(),
  'GRIDREC_JPEG': get_variable('libjpeg', absent).found().to_string(),
  'GRIDREC_JSON': get_variable('jansson', absent).found().to_string(),
  'GRIDREC_PNG': get_variable('libpng', absent).found().to_string(),
  'GRIDREC_SANITIZED': (get_option('b_sanitize') != 'none').to_string(),
  'GRIDREC_ZLIB': get_variable('zlib', absent).found().to_string(),
  'PYTHONDONTWRITEBYTECODE': '1',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
}

unit_suites = [
  'base/test_array',
  'base/test_team',
  'commands/mesh/test_blocks',
  'commands/picture/test_picture',
  'commands/points/test_choice',
  'commands/points/test_cost',
  'commands/points/test_growth',
  'commands/points/test_kdtree',
  'commands/points/test_surface',
  'commands/recover/test_recover',
  'core/test_names',
  'core/test_placement',
  'driver/test_answer',
  'driver/test_library',
  'driver/test_options',
  'embed/test_embed',
  'io/test_escape',
  'io/test_real',
  'io/test_scan',
  'io/test_table',
  'io/test_tokenizer',
  'io/test_writer',
  'judge/test_strict',
  'kit/test_recipes',
  'lattice/test_lattice',
  'layout/test_layout',
  'problems/test_domino',
  'problems/test_jigsaw',
  'problems/test_ninja',
  'system/test_output',
]

cli_suites = [
  'test_choice',
  'test_graph_files',
  'test_graph_formats',
  'test_jigsaw_rules',
  'test_jigsaw_search',
  'test_islands',
  'test_jigsaw_cards',
  'test_jigsaw_files',
  'test_kinds',
  'test_kit',
  'test_lattice_file',
  'test_lattices',
  'test_limits',
  'test_memory',
  'test_mesh',
  'test_mesh_encodings',
  'test_mesh_files',
  'test_mesh_output',
  'test_mesh_xml',
  'test_mutants',
  'test_mesh_split',
  'test_oracle',
  'test_picture',
  'test_point_files',
  'test_points',
  'test_problems',
  'test_program',
  'test_project',
  'test_puzzles',
  'test_recover',
  'test_references',
  'test_repair',
  'test_tables',
  'test_threads',
]

if check.found()
  test_data = '-DTEST_DATA="@0@"'.format(meson.current_source_dir() / 'data')
  support = static_library(
    'support',
    ['support/failing.c', 'support/support.c'],
    c_args: [test_data] + (can_wrap ? ['-DWRAPS_ALLOCATIONS'] : []),
    dependencies: [internals_dep, check],
    build_by_default: false,
  )
  foreach suite : unit_suites
    # A command that is taken out takes along its suites, and those that call every command.
    needs = suite.startswith('commands/') ? [suite.split('/')[1]] : []
    if suite in ['driver/test_answer', 'driver/test_library']
      needs = ['recover', 'points', 'mesh']
    endif
    is_whole = true
    foreach command : needs
      is_whole = is_whole and command in commands
    endforeach
    if not is_whole
      continue
    endif
    program = executable(
      suite.underscorify(),
      suite + '.c',
      c_args: test_data,
      link_whole: support,
      link_with: cli,
      link_args: can_wrap ? '-Wl,--wrap=g_try_malloc0' : [],
      dependencies: [internals_dep, check],
      build_by_default: false,
    )
    test(suite, program, protocol: 'tap', env: test_environment, timeout: 600, suite: 'unit')
  endforeach
endif

replay = executable(
  'replay',
  ['fuzz/fuzz.c', 'fuzz/replay.c'],
  dependencies: internals_dep,
  build_by_default: false,
)
test(
  'fuzz/replay',
  replay,
  args: meson.current_source_dir() / 'fuzz' / 'corpus',
  env: test_environment,
  timeout: 600,
  suite: 'unit',
)

if get_option('fuzz')
  executable('fuzzer', 'fuzz/fuzz.c', link_args: '-fsanitize=fuzzer', dependencies: internals_dep)
endif

make_input = executable(
  'make_input',
  'bench/make_input.c',
  dependencies: internals_dep,
  build_by_default: false,
)

scarce = []
if can_wrap
  scarce = executable(
    'scarce',
    ['../src/cli/main.c', 'support/scarce.c'],
    link_with: cli,
    link_args: '-Wl,--wrap=g_try_malloc0,--wrap=calloc',
    dependencies: internals_dep,
    build_by_default: false,
  )
endif

references = []
foreach problem : problems
  reference = '..' / 'problems' / problem / 'reference.c'
  if import('fs').exists(reference)
    references += executable(
      'reference_' + problem,
      reference,
      c_args: strict_warnings,
      override_options: ['optimization=2'],
      build_by_default: false,
    )
  endif
endforeach

foreach suite : cli_suites
  test(
    'cli/' + suite,
    python,
    args: [files('cli/harness.py'), suite],
    depends: [gridrec, make_input, scarce, references, libgridrec, documents],
    protocol: 'tap',
    env: test_environment,
    timeout: 2400,
    suite: 'cli',
  )
endforeach

# A sanitized extension would need a sanitized interpreter; driver/test_answer covers its calls.
if python_dep.found() and get_option('b_sanitize') == 'none'
  has_numpy = run_command(python, '-c', 'import numpy', check: false).returncode() == 0
  foreach suite : has_numpy ? ['test_install', 'test_objects', 'test_results', 'test_safety'] : []
    test(
      'python/' + suite,
      python,
      args: [files('cli/harness.py'), suite],
      depends: [gridrec, extension],
      protocol: 'tap',
      env: test_environment + {'PYTHONPATH': meson.current_source_dir() / 'python'},
      timeout: 1200,
      suite: 'python',
    )
  endforeach
endif

bench_tools = []
foreach tool : ['backtracker', 'lookahead', 'measure', 'scanf_floor']
  bench_tools += executable(
    tool,
    'bench' / tool + '.c',
    override_options: ['optimization=2'],
    build_by_default: false,
  )
endforeach

benchmark(
  'bench',
  python,
  args: [files('bench/bench.py'), meson.project_build_root()],
  depends: [gridrec, references, make_input, bench_tools] + (python_dep.found() ? [extension] : []),
  env: test_environment + {'MALLOC_PERTURB_': '0'},
  timeout: 0,
)
