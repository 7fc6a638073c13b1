sources += files(
  'account.c',
  'builder.c',
  'decomposition.c',
  'ids.c',
  'make.c',
  'make2d.c',
  'make3d.c',
  'make_mesh.c',
  'shape.c',
  'surface.c',
)
