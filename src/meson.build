library_sources += files(
  'base/array.c',
  'base/cores.c',
  'base/decimal.c',
  'base/error.c',
  'base/hash.c',
  'base/monitor.c',
  'base/random.c',
  'base/team.c',
  'base/text.c',
  'base/version.c',
  'core/frontier.c',
  'core/graph.c',
  'core/grid.c',
  'core/island.c',
  'core/names.c',
  'core/pairing.c',
  'core/placement.c',
  'core/scatter.c',
  'core/walk.c',
  'driver/answer.c',
  'driver/answer_write.c',
  'driver/command.c',
  'driver/options.c',
  'driver/run.c',
  'driver/table.c',
  'driver/table_options.c',
  'embed/backjump.c',
  'embed/decide.c',
  'embed/domain.c',
  'embed/embed.c',
  'embed/propagate.c',
  'embed/reach.c',
  'embed/subgraph.c',
  'io/blocks.c',
  'io/escape.c',
  'io/expect.c',
  'io/lines.c',
  'io/real.c',
  'io/recognise.c',
  'io/row.c',
  'io/scan.c',
  'io/scan_avx2.c',
  'io/source.c',
  'io/svg.c',
  'io/table_dialect.c',
  'io/table_split.c',
  'io/table_write.c',
  'io/tokenizer.c',
  'io/verdict.c',
  'io/words.c',
  'io/writer.c',
  'lattice/basis.c',
  'lattice/board.c',
  'lattice/distance.c',
  'lattice/lattice.c',
  'lattice/occupancy.c',
  'lattice/pattern.c',
  'lattice/space.c',
  'lattice/symmetry.c',
  'lattice/wraps.c',
  'layout/layout.c',
  'layout/listing_json.c',
  'layout/listing_text.c',
  'layout/orient.c',
  'layout/orientation.c',
  'layout/projection.c',
  'layout/public.c',
  'layout/tabulate.c',
  'layout/verify.c',
)

subdir('commands')

descriptors = []
foreach command : problems + commands
  descriptors += command.to_upper() + '_COMMAND'
endforeach
library_sources += configure_file(
  input: 'driver/commands.c.in',
  output: 'commands.c',
  configuration: {'DESCRIPTORS': ', '.join(descriptors), 'ADDRESSES': '&' + ', &'.join(descriptors)},
)

judge_sources = files('judge/strict.c', 'judge/verdict.c')
package_files += judge_sources + files('judge/judge.h', 'judge/standalone.c', 'judge/strict.h')

# Everything is compiled once. The program and the tests link it statically, which lets them see
# inside and saves the program a library to load; libgridrec exports only the public API.
internals = static_library(
  'internals',
  library_sources + judge_sources,
  c_args: strict_warnings,
  include_directories: includes,
  dependencies: library_dependencies,
  gnu_symbol_visibility: 'hidden',
  pic: true,
)
internals_dep = declare_dependency(
  link_with: internals,
  include_directories: includes,
  dependencies: library_dependencies,
)

if is_package
  subdir_done()
endif

libgridrec = shared_library(
  'gridrec',
  link_whole: internals,
  link_args: cc.get_supported_link_arguments('-Wl,--gc-sections'),
  version: meson.project_version(),
  install: true,
)
import('pkgconfig').generate(
  libgridrec,
  description: 'Rebuilds a grid from which things touch',
  requires: glib,
)
meson.override_dependency(
  'gridrec',
  declare_dependency(link_with: libgridrec, include_directories: public_includes, dependencies: glib),
)

embed = executable('gridrec-embed', 'kit/embed.c', native: true)
embedded = custom_target(
  input: package_files,
  output: 'embedded.c',
  command: [embed, '@INPUT@'],
  capture: true,
)

cli_sources = files(
  'cli/call.c',
  'cli/destination.c',
  'cli/help.c',
  'cli/solve.c',
  'kit/check.c',
  'kit/gen.c',
  'kit/package.c',
  'kit/series.c',
  'kit/stress.c',
  'system/child.c',
  'system/console.c',
  'system/folder.c',
  'system/output.c',
  'system/signals.c',
  'system/usage.c',
)

cli = static_library(
  'cli',
  cli_sources,
  embedded,
  c_args: strict_warnings,
  dependencies: internals_dep,
)

# Packages build this file themselves; here it is built only to be checked like the rest.
executable(
  'gridrec-validator',
  'judge/standalone.c',
  c_args: strict_warnings + ['-DJUDGE=NINJA_JUDGE', '-DCHECKS_OUTPUT=1'],
  dependencies: internals_dep,
)

documents = []
if meson.can_run_host_binaries()
  manual = executable(
    'gridrec-manual',
    'cli/manual.c',
    c_args: strict_warnings,
    link_with: cli,
    dependencies: internals_dep,
  )
  documents += custom_target(
    output: 'gridrec.1',
    command: manual,
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
  documents += custom_target(
    'completion',
    output: 'gridrec',
    command: [manual, 'completion'],
    capture: true,
    install: true,
    install_dir: get_option('datadir') / 'bash-completion' / 'completions',
  )
endif
