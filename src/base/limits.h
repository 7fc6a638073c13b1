/* Every limit on input. The LIMITS table of man/satcheck.1.md states the same figures. */
#pragma once

enum {
    LIMIT_NESTING = 100,
    LIMIT_RECORD_BYTES = 256 << 20,
    LIMIT_FILE_BYTES = 512 << 20,
    LIMIT_RECORD_VALUES = 6000000,
    LIMIT_RECORD_NUMBERS = 32000000,
    LIMIT_VERTICES = 4000000,
    LIMIT_TRIANGLES = 20000000,
    LIMIT_MESH_VERTICES = 3 * LIMIT_TRIANGLES,
    LIMIT_INSTANCES = 1000000,
    LIMIT_3MF_RECORDS = 2000000,
    LIMIT_ZIP_MIB = 2048,   /* unpacked */
    LIMIT_ZIP_RATIO = 100,  /* of that to the archive's size */
    LIMIT_ZIP_ANY_MIB = 64, /* whatever that size */
    LIMIT_PARTS = 500000,
    LIMIT_TEXT_BYTES = 4096,
    LIMIT_COLUMNS = 100000,
    LIMIT_SCENE_SHAPES = 1000000000,
    LIMIT_LAYER_CELLS = 1 << 26,
    LIMIT_LAYER_VERTICES = 16000000,
    LIMIT_DRAWING_ENTITIES = 5000000,
    LIMIT_DRAWING_POINTS = 16000000,
    LIMIT_SPLINE_DEGREE = 31,
    LIMIT_STYLE_STEPS = 100000000,
    LIMIT_THREADS = 256,
};

/* Trees and guards hold floats, and products of lengths must neither overflow nor vanish. */
#define LIMIT_MAGNITUDE 1e30
#define LIMIT_SMALLEST_EXTENT 1e-30
