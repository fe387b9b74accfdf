library_sources = files(
  'base/array.c',
  'base/cores.c',
  'base/decimal.c',
  'base/error.c',
  'base/random.c',
  'base/team.c',
  'base/text.c',
  'base/version.c',
  'base/monitor.c',
  'command/api.c',
  'command/layout.c',
  'command/mesh.c',
  'command/options.c',
  'command/points.c',
  'command/puzzle.c',
  'command/recover.c',
  'command/request.c',
  'command/run.c',
  'command/table.c',
  'core/frontier.c',
  'core/graph.c',
  'core/grid.c',
  'core/names.c',
  'core/pairing.c',
  'core/placement.c',
  'core/scatter.c',
  'core/walk.c',
  'io/svg.c',
  'embed/backjump.c',
  'embed/decide.c',
  'embed/domain.c',
  'embed/embed.c',
  'embed/propagate.c',
  'embed/reach.c',
  'embed/subgraph.c',
  'commands/recover/read/dense.c',
  'commands/recover/read/dimacs.c',
  'commands/recover/read/form.c',
  'commands/recover/read/graphml.c',
  'commands/recover/read/header.c',
  'commands/recover/read/matrix_market.c',
  'commands/recover/read/metis.c',
  'commands/recover/read/read.c',
  'commands/recover/read/rows.c',
  'commands/recover/read/table.c',
  'commands/recover/write.c',
  'commands/recover/write_svg.c',
  'commands/recover/read/lattice_file.c',
  'layout/listing_json.c',
  'layout/projection.c',
  'layout/listing_text.c',
  'commands/mesh/read/file.c',
  'commands/mesh/read/gmsh.c',
  'commands/mesh/read/gmsh_groups.c',
  'commands/mesh/read/numbers.c',
  'commands/mesh/read/obj.c',
  'commands/mesh/read/sift.c',
  'commands/mesh/read/statement.c',
  'commands/mesh/read/su2.c',
  'commands/mesh/read/vtk.c',
  'commands/mesh/read/vtk_cells.c',
  'commands/mesh/read/vtk_data.c',
  'commands/mesh/write/write.c',
  'commands/mesh/write/facets.c',
  'commands/mesh/write/npz.c',
  'commands/mesh/write/report.c',
  'commands/mesh/write/svg.c',
  'commands/mesh/write/vtk.c',
  'commands/mesh/write/zip.c',
  'commands/mesh/read/xml.c',
  'commands/mesh/read/xml_binary.c',
  'commands/mesh/read/xml_data.c',
  'commands/mesh/read/xml_markup.c',
  'commands/mesh/read/xml_values.c',
  'commands/points/read/coordinates.c',
  'commands/points/read/form.c',
  'commands/points/plane.c',
  'commands/points/read/read.c',
  'commands/points/write.c',
  'commands/points/write_svg.c',
  'io/recognise.c',
  'io/table_dialect.c',
  'io/table_split.c',
  'io/table_write.c',
  'io/verdict.c',
  'io/blocks.c',
  'io/decode.c',
  'io/escape.c',
  'io/expect.c',
  'io/format.c',
  'io/lines.c',
  'io/real.c',
  'io/row.c',
  'io/scan.c',
  'io/scan_avx2.c',
  'io/source.c',
  'io/tokenizer.c',
  'io/words.c',
  'io/writer.c',
  'lattice/basis.c',
  'lattice/board.c',
  'lattice/distance.c',
  'lattice/lattice.c',
  'lattice/pattern.c',
  'lattice/space.c',
  'lattice/symmetry.c',
  'lattice/wraps.c',
  'layout/layout.c',
  'layout/orient.c',
  'layout/public.c',
  'layout/verify.c',
  'commands/mesh/adjacency.c',
  'commands/mesh/api.c',
  'commands/mesh/arrays.c',
  'commands/mesh/blocks.c',
  'commands/mesh/box.c',
  'commands/mesh/cover.c',
  'commands/mesh/interfaces.c',
  'commands/mesh/merge.c',
  'commands/mesh/mesh.c',
  'commands/mesh/sides.c',
  'commands/mesh/table.c',
  'commands/mesh/weld.c',
  'commands/points/api.c',
  'commands/points/axes.c',
  'commands/points/bridge.c',
  'commands/points/grow.c',
  'commands/points/kdtree.c',
  'commands/points/missing.c',
  'commands/points/points.c',
  'commands/points/predict.c',
  'commands/points/seed.c',
  'commands/recover/api.c',
  'commands/recover/choose_cell.c',
  'commands/recover/band.c',
  'commands/recover/partial_layout.c',
  'commands/recover/census.c',
  'commands/recover/choose.c',
  'commands/recover/explain.c',
  'commands/recover/infer.c',
  'commands/recover/narrow.c',
  'commands/recover/network.c',
  'commands/recover/recover.c',
  'commands/recover/refine.c',
  'commands/recover/unroll.c',
  'commands/recover/vote.c',
  'commands/recover/weigh.c',
)

if jansson.found()
  library_sources += files(
    'commands/recover/read/json.c',
    'commands/recover/read/json_arrays.c',
    'commands/recover/read/json_links.c',
    'commands/recover/read/json_load.c',
    'commands/recover/read/json_value.c',
  )
else
  library_sources += files('commands/recover/read/json_absent.c')
endif

if zlib.found()
  library_sources += files('commands/mesh/read/xml_zlib.c')
else
  library_sources += files('commands/mesh/read/xml_zlib_absent.c')
endif

judge_sources = files('judge/strict.c', 'judge/verdict.c')
package_files += judge_sources + files('judge/judge.h', 'judge/standalone.c', 'judge/strict.h')

# Everything is compiled once. The program and the tests link it statically, which lets them see
# inside and saves the program a library to load; libgridrec exports only the public API.
internals = static_library(
  'internals',
  library_sources + judge_sources + problem_sources,
  c_args: strict_warnings,
  include_directories: includes,
  dependencies: [glib, jansson, libm, threads, zlib],
  gnu_symbol_visibility: 'hidden',
  pic: true,
)
internals_dep = declare_dependency(
  link_with: internals,
  include_directories: includes,
  dependencies: [glib, jansson, libm, threads, zlib],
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
  'cli/arguments.c',
  'kit/check.c',
  'system/child.c',
  'cli/command.c',
  'system/console.c',
  'cli/filter.c',
  'system/folder.c',
  'kit/gen.c',
  'cli/help.c',
  'cli/mesh.c',
  'system/output.c',
  'kit/package.c',
  'cli/points.c',
  'cli/recover.c',
  'system/resident.c',
  'kit/series.c',
  'system/signals.c',
  'cli/solve.c',
  'kit/stress.c',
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
