library_sources = files(
  'base/array.c',
  'base/cores.c',
  'base/decimal.c',
  'base/error.c',
  'base/random.c',
  'base/team.c',
  'base/text.c',
  'base/version.c',
  'base/watch.c',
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
  'draw/svg.c',
  'embed/backjump.c',
  'embed/decide.c',
  'embed/domain.c',
  'embed/embed.c',
  'embed/propagate.c',
  'embed/reach.c',
  'embed/subgraph.c',
  'formats/graph/dense.c',
  'formats/graph/dimacs.c',
  'formats/graph/form.c',
  'formats/graph/graphml.c',
  'formats/graph/header.c',
  'formats/graph/matrix_market.c',
  'formats/graph/metis.c',
  'formats/graph/read.c',
  'formats/graph/rows.c',
  'formats/graph/table.c',
  'formats/graph/write.c',
  'formats/graph/write_svg.c',
  'formats/lattice_file.c',
  'formats/layout/json.c',
  'formats/layout/projection.c',
  'formats/layout/text.c',
  'formats/mesh/file.c',
  'formats/mesh/gmsh.c',
  'formats/mesh/gmsh_groups.c',
  'formats/mesh/numbers.c',
  'formats/mesh/obj.c',
  'formats/mesh/sift.c',
  'formats/mesh/statement.c',
  'formats/mesh/su2.c',
  'formats/mesh/vtk.c',
  'formats/mesh/vtk_cells.c',
  'formats/mesh/vtk_data.c',
  'formats/mesh/write.c',
  'formats/mesh/write_facets.c',
  'formats/mesh/write_npz.c',
  'formats/mesh/write_report.c',
  'formats/mesh/write_svg.c',
  'formats/mesh/write_vtk.c',
  'formats/mesh/write_zip.c',
  'formats/mesh/xml.c',
  'formats/mesh/xml_binary.c',
  'formats/mesh/xml_data.c',
  'formats/mesh/xml_markup.c',
  'formats/mesh/xml_values.c',
  'formats/points/coordinates.c',
  'formats/points/form.c',
  'formats/points/plane.c',
  'formats/points/read.c',
  'formats/points/write.c',
  'formats/points/write_svg.c',
  'formats/recognise.c',
  'formats/table/dialect.c',
  'formats/table/split.c',
  'formats/table/write.c',
  'formats/verdict.c',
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
  'mesh/adjacency.c',
  'mesh/api.c',
  'mesh/arrays.c',
  'mesh/blocks.c',
  'mesh/box.c',
  'mesh/cover.c',
  'mesh/interfaces.c',
  'mesh/merge.c',
  'mesh/mesh.c',
  'mesh/sides.c',
  'mesh/table.c',
  'mesh/weld.c',
  'points/api.c',
  'points/axes.c',
  'points/bridge.c',
  'points/grow.c',
  'points/kdtree.c',
  'points/missing.c',
  'points/points.c',
  'points/predict.c',
  'points/seed.c',
  'recover/api.c',
  'recover/ballot.c',
  'recover/band.c',
  'recover/canvas.c',
  'recover/census.c',
  'recover/choose.c',
  'recover/explain.c',
  'recover/infer.c',
  'recover/narrow.c',
  'recover/network.c',
  'recover/recover.c',
  'recover/refine.c',
  'recover/unroll.c',
  'recover/vote.c',
  'recover/weigh.c',
)

if jansson.found()
  library_sources += files(
    'formats/graph/json.c',
    'formats/graph/json_arrays.c',
    'formats/graph/json_links.c',
    'formats/graph/json_load.c',
    'formats/graph/json_value.c',
  )
else
  library_sources += files('formats/graph/json_absent.c')
endif

if zlib.found()
  library_sources += files('formats/mesh/xml_zlib.c')
else
  library_sources += files('formats/mesh/xml_zlib_absent.c')
endif

judge_sources = files('kit/strict.c', 'kit/verdict.c')
package_files += judge_sources + files('kit/judge.h', 'kit/standalone.c', 'kit/strict.h')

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

embed = executable('gridrec-embed', 'cli/embed.c', native: true)
embedded = custom_target(
  input: package_files,
  output: 'embedded.c',
  command: [embed, '@INPUT@'],
  capture: true,
)

cli_sources = files(
  'cli/arguments.c',
  'cli/check.c',
  'cli/child.c',
  'cli/command.c',
  'cli/console.c',
  'cli/filter.c',
  'cli/folder.c',
  'cli/gen.c',
  'cli/help.c',
  'cli/mesh.c',
  'cli/output.c',
  'cli/package.c',
  'cli/points.c',
  'cli/recover.c',
  'cli/resident.c',
  'cli/series.c',
  'cli/signals.c',
  'cli/solve.c',
  'cli/stress.c',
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
  'kit/standalone.c',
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
