/* What the HTML report gathers during a run: gather.c fills it, budget.c keeps it in bounds, and page.c writes it. */
#pragma once
#include "base/address_map.h"
#include "base/sort.h"
#include "report/html/figure.h"
#include "shape/result.h"

/* A scene, or a pair that brought its own shapes. */
typedef struct {
    const char *file, *id; /* each may be NULL */
    LIST(Figure *) figures;
    int dims;
    Unit unit;
    bool y_down, has_unchecked;
    uint64_t shapes, findings; /* all that it had */
    size_t listed;             /* its entries that are still in the list */
    size_t number;             /* in the page, from 0 */
} PageScene;

/* A finding, or a pair that passed and was explained. */
typedef struct {
    PageScene *scene;
    Figure *figures[2]; /* the second may be NULL */
    Ranked rank;
    Vec3 at;
    bool is_finding;
    const char *sentence; /* with its file and line; it follows `members` in memory */
    char members[];       /* of its JSON object, each with a comma before it */
} Entry;

typedef enum { NOTE_ERROR, NOTE_WARNING, NOTE_LEFT_OUT, NOTE_PASSED_OVER } NoteKind;
#define NOTE_KIND_COUNT (NOTE_PASSED_OVER + 1)

typedef struct {
    Location location;
    const char *text;
} Note;

typedef struct {
    LIST(Note) kept;
    uint64_t count;
} Notes;

typedef struct {
    Copier copier;
    LIST(PageScene *) scenes;
    bool is_open;          /* results may still come for the last scene */
    AddressMap by_address; /* the numbers of its figures, from 1, by their shapes */
    Cost held;             /* by all the figures */

    LIST(Entry *) entries;
    uint64_t entry_bytes;
    bool has_bar;
    Ranked bar; /* once the list has been cut, only what ranks before this can enter */

    uint64_t statuses[STATUS_COUNT], explained; /* of all findings; and the other pairs that were explained */
    uint64_t faulty_left_out, others_left_out;  /* scenes */
    Notes notes[NOTE_KIND_COUNT];
    StringMap y_up_files;
    Arena scratch;
    Buffer text;
} Contents;

void page_scene_free(PageScene *scene);
