library_sources += files(
  'api.c',
  'command.c',
  'cut.c',
  'doubt.c',
  'fill.c',
  'folder.c',
  'frame.c',
  'heap.c',
  'image.c',
  'match.c',
  'merge.c',
  'nearest.c',
  'picture.c',
  'rims.c',
  'tabulate.c',
  'write.c',
)

libpng = dependency('libpng', required: get_option('png'))
libjpeg = dependency('libjpeg', required: get_option('jpeg'))
library_dependencies += [libpng, libjpeg]
library_sources += files(libpng.found() ? 'png.c' : 'png_absent.c')
library_sources += files(libjpeg.found() ? 'jpeg.c' : 'jpeg_absent.c')
