library_sources = files(
  'base/array.c',
  'base/error.c',
  'base/halves.c',
  'base/random.c',
  'base/text.c',
  'base/version.c',
  'base/watch.c',
  'core/frontier.c',
  'core/graph.c',
  'core/layout.c',
  'core/names.c',
  'core/pairing.c',
  'core/placement.c',
  'core/walk.c',
  'draw/svg.c',
  'io/blocks.c',
  'io/escape.c',
  'io/expect.c',
  'io/scan.c',
  'io/scan_avx2.c',
  'io/source.c',
  'io/tokenizer.c',
  'io/writer.c',
)

cli_sources = files(
  'cli/command.c',
  'cli/console.c',
  'cli/filter.c',
  'cli/help.c',
  'cli/options.c',
  'cli/output.c',
  'cli/solve.c',
)

# Everything is compiled once. The program and the tests link it statically, which lets them see
# inside and saves the program a library to load; libgridrec exports only the public API.
internals = static_library(
  'internals',
  library_sources + problem_sources,
  c_args: strict_warnings,
  include_directories: includes,
  dependencies: [glib, threads],
  gnu_symbol_visibility: 'hidden',
  pic: true,
)
internals_dep = declare_dependency(
  link_with: internals,
  include_directories: includes,
  dependencies: [glib, threads],
)

libgridrec = shared_library(
  'gridrec',
  link_whole: internals,
  version: meson.project_version(),
  install: true,
)
import('pkgconfig').generate(
  libgridrec,
  description: 'Rebuilds a grid from which things touch',
  requires: glib,
)

cli = static_library('cli', cli_sources, c_args: strict_warnings, dependencies: internals_dep)

if meson.can_run_host_binaries()
  manual = executable(
    'gridrec-manual',
    'cli/manual.c',
    c_args: strict_warnings,
    link_with: cli,
    dependencies: internals_dep,
  )
  man_page = custom_target(
    output: 'gridrec.1',
    command: manual,
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
endif
