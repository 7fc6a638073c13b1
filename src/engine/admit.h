/* Sorts the records of one file into scenes, and starts each test as soon as all that it needs has been read. */
#pragma once
#include "engine/ledger.h"
#include "engine/scene.h"

/* What becomes of an input's loose records. In the first three modes a scene object is checked when it ends. The only
 * change of mode is from MODE_SCENE to MODE_PAIR_STREAM, at the first loose pair. */
typedef enum {
    MODE_SCENE,        /* shapes gather, and are checked at the end of the file */
    MODE_PAIR_STREAM,  /* each pair is tested as it arrives, on the shapes read so far */
    MODE_PROBE_STREAM, /* each shape is tested as it arrives, and not kept */
    MODE_MERGE,        /* all shapes and pairs join the caller's scene */
    MODE_REFERENCE,    /* all shapes join the caller's scene */
} Mode;

/* Where a scene object began in the caller's scene, in the last two modes. */
typedef struct {
    bool is_open, lists_pairs;
    const char *id;
    size_t shapes, pairs, backdrop;
} Section;

/* Set the first four members, and zero the rest. */
typedef struct {
    Mode mode;
    const char *file;
    const ReadOptions *options;
    Scene *loose;

    Scene *open;           /* a scene object whose end is yet to come */
    LIST(Scene *) grouped; /* by the values of a scene column */
    Section section;
    ShapeList own_loose; /* when merging: this file's loose shapes */
    StringMap group_numbers, streamed_ids;
    LIST(const Diagnostic *) held; /* bad records that may turn out to stand among pairs */
    bool drops_loose, lists_loose_pairs, stream_begun, pairs_refused;
    uint64_t scene_count, scenes_kept, scenes_dropped, records;
    atomic_uint_fast64_t shapes_checked;
    bool has_model_box;
    Box3 model_box; /* of a mesh file's shapes, less those that the filters drop */
    Ledger ledger;
    Arena arena;
} Ingest;

/* Reads the file, and checks all but the loose scene. */
void ingest_read(Ingest *ingest, JobContext *job, const InputFile *file);
void ingest_release(Ingest *ingest);
