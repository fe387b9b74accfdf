# The extension links the library statically, so a wheel is whole by itself.
package_sources = files(
  'gridrec/__init__.py',
  'gridrec/_answer.py',
  'gridrec/_core.pyi',
  'gridrec/_edges.py',
  'gridrec/_frames.py',
  'gridrec/_graph_inputs.py',
  'gridrec/_graphs.py',
  'gridrec/_inputs.py',
  'gridrec/_keywords.py',
  'gridrec/_layout.py',
  'gridrec/_mesh.py',
  'gridrec/_mesh_inputs.py',
  'gridrec/_picture.py',
  'gridrec/_point_inputs.py',
  'gridrec/_points.py',
  'gridrec/_puzzles.py',
  'gridrec/py.typed',
)

extension = python.extension_module(
  '_core',
  'core.c',
  'numbers.c',
  c_args: strict_warnings,
  link_args: cc.get_supported_link_arguments('-Wl,--exclude-libs,ALL'),
  dependencies: [internals_dep, python_dep.as_system()],
  gnu_symbol_visibility: 'hidden',
  build_by_default: is_package,
  install: is_package,
  subdir: 'gridrec',
)

if is_package
  python.install_sources(package_sources, pure: false, subdir: 'gridrec')
endif
