check = dependency('check', version: '>= 0.13', required: get_option('tests'))
python = import('python').find_installation()

test_environment = {
  'GRIDREC': gridrec.full_path(),
  'GRIDREC_SANITIZED': (get_option('b_sanitize') != 'none').to_string(),
  'PYTHONDONTWRITEBYTECODE': '1',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
}

unit_suites = [
  'core/test_names',
  'core/test_placement',
  'io/test_scan',
  'io/test_tokenizer',
  'io/test_writer',
  'problems/test_domino',
  'problems/test_jigsaw',
  'problems/test_ninja',
]

cli_suites = ['test_problems', 'test_program']

if check.found()
  support = static_library(
    'support',
    'support/support.c',
    c_args: '-DTEST_DATA="@0@"'.format(meson.current_source_dir() / 'data'),
    dependencies: [internals_dep, check],
    build_by_default: false,
  )
  foreach suite : unit_suites
    program = executable(
      suite.underscorify(),
      suite + '.c',
      link_with: support,
      dependencies: [internals_dep, check],
      build_by_default: false,
    )
    test(suite, program, protocol: 'tap', env: test_environment, timeout: 600, suite: 'unit')
  endforeach
endif

foreach suite : cli_suites
  test(
    'cli/' + suite,
    python,
    args: [files('cli/harness.py'), suite],
    depends: gridrec,
    protocol: 'tap',
    env: test_environment,
    timeout: 600,
    suite: 'cli',
  )
endforeach
