sources += files('budget.c', 'coarsen.c', 'data.c', 'figure.c', 'gather.c', 'geometry.c', 'nearness.c', 'page.c')

# They are joined in this order. A module comes after those that it uses while it loads.
viewer = []
foreach name : [
  'page.html',
  'theme.css', 'layout.css', 'results.css', 'stage.css', 'narrow.css',
  'vector.js', 'words.js', 'dom.js', 'shapes.js', 'model.js', 'state.js', 'palette.js', 'camera.js', 'framing.js',
  'trace.js', 'specks.js', 'paint2d.js', 'solids.js', 'raster.js', 'shading.js', 'clash.js', 'paint3d.js', 'paint.js',
  'marks.js', 'gestures.js', 'readouts.js', 'insets.js', 'stage.js',
  'axes.js', 'theorem_picture.js', 'theorem.js',
  'tabs.js', 'verdict.js', 'filters.js', 'list.js', 'thumbnails.js', 'scenes.js',
  'notes.js', 'detail.js', 'layers.js',
  'address.js', 'keys.js', 'main.js',
]
  viewer += files('viewer' / name)
endforeach

sources += custom_target(
  input: viewer,
  output: 'viewer_text.c',
  command: [executable('make_viewer_text', 'make_viewer_text.c', native: true), '@INPUT@'],
  capture: true,
)
