#include "report/html/budget.h"
#include "report/html/coarsen.h"

enum {
    MOST_ENTRIES = 10000,
    MOST_ENTRY_BYTES = 4500000,
    MOST_FIGURE_BYTES = 14500000,
    MOST_STORED_TRIANGLES = 1000000,
    MOST_PLACED_TRIANGLES = 4000000,
    MOST_SCENES_WITHOUT_ENTRIES = 200,
    ENTRY_PUNCTUATION = 36,
    LARGE_FIGURE_BYTES = 10000,
};

void page_scene_free(PageScene *scene)
{
    for (size_t i = 0; i < scene->figures.count; i++)
        figure_free(scene->figures.items[i]);
    RELEASE(scene->figures);
    free(scene);
}

static Cost cost_sum(Cost a, Cost b)
{
    return (Cost){a.bytes + b.bytes, a.stored + b.stored, a.placed + b.placed};
}

static size_t entry_bytes(const Entry *entry)
{
    return strlen(entry->members) + ENTRY_PUNCTUATION;
}

static void keep_worst_entries(Contents *contents)
{
    Arena *scratch = &contents->scratch;
    size_t count = contents->entries.count, kept = 0;
    Entry **given = arena_copy(scratch, contents->entries.items, count * sizeof(Entry *));
    Ranked *order = NEW(scratch, Ranked, count);
    for (uint32_t i = 0; i < count; i++)
        order[i] = (Ranked){given[i]->rank.major, given[i]->rank.minor, i};
    sort_ranked(order, count, scratch);
    contents->entry_bytes = 0;
    for (; kept < MIN(count, MOST_ENTRIES); kept++) {
        Entry *entry = given[order[kept].index];
        if (kept && contents->entry_bytes + entry_bytes(entry) > MOST_ENTRY_BYTES)
            break;
        contents->entry_bytes += entry_bytes(entry);
        contents->entries.items[kept] = entry;
    }
    contents->entries.count = kept;
    if (kept < count) {
        contents->has_bar = true;
        contents->bar = order[kept];
    }
    for (size_t i = kept; i < count; i++) {
        given[order[i].index]->scene->listed--;
        free(given[order[i].index]);
    }
    arena_clear(scratch);
}

bool budget_admits(const Contents *contents, Ranked rank)
{
    Ranked bar = contents->bar;
    return !contents->has_bar || rank.major < bar.major || (rank.major == bar.major && rank.minor < bar.minor);
}

void budget_add_entry(Contents *contents, Entry *entry)
{
    PUSH(contents->entries, entry);
    entry->scene->listed++;
    contents->entry_bytes += entry_bytes(entry);
    if (contents->entries.count > (size_t)2 * MOST_ENTRIES || contents->entry_bytes > (size_t)2 * MOST_ENTRY_BYTES)
        keep_worst_entries(contents);
}

void budget_add_figure(Contents *contents, Figure *figure)
{
    PUSH(LAST(contents->scenes)->figures, figure);
    contents->held = cost_sum(contents->held, figure_cost(figure));
    figure_mark_paid(figure, true);
}

static void leave_scene_out(Contents *contents, PageScene *scene)
{
    contents->faulty_left_out += scene->findings > 0;
    contents->others_left_out += !scene->findings && scene->shapes;
    page_scene_free(scene);
}

/* Puts those with entries first, by their worst, then those with linework that was not checked, then the rest. */
static void choose_scenes(Contents *contents)
{
    Arena *scratch = &contents->scratch;
    size_t count = contents->scenes.count, plain = 0;
    PageScene **given = arena_copy(scratch, contents->scenes.items, count * sizeof(PageScene *));
    Ranked *order = NEW(scratch, Ranked, count);
    for (size_t i = contents->entries.count; i-- > 0;)
        contents->entries.items[i]->scene->number = i;
    for (uint32_t i = 0; i < count; i++)
        order[i] =
            given[i]->listed ? (Ranked){0, (double)given[i]->number, i} : (Ranked){1, !given[i]->has_unchecked, i};
    sort_ranked(order, count, scratch);
    contents->scenes.count = 0;
    for (size_t i = 0; i < count; i++) {
        PageScene *scene = given[order[i].index];
        if (scene->listed || (!scene->findings && scene->figures.count && plain++ < MOST_SCENES_WITHOUT_ENTRIES)) {
            scene->number = contents->scenes.count;
            contents->scenes.items[contents->scenes.count++] = scene;
        } else {
            leave_scene_out(contents, scene);
        }
    }
    arena_clear(scratch);
}

static bool fits(Cost cost)
{
    return cost.bytes <= MOST_FIGURE_BYTES && cost.stored <= MOST_STORED_TRIANGLES &&
           cost.placed <= MOST_PLACED_TRIANGLES;
}

/* No large figure may take over half of the room that is left. It is coarsened, or failing that shown as its box. One
 * that an entry needs is kept even if there is no room for that. */
static void offer_room(Contents *contents, Figure *figure, const Places *places, bool is_needed)
{
    if (figure->is_kept)
        return;
    Cost held = contents->held, cost = figure_cost(figure);
    bool is_large = cost.placed || cost.bytes > LARGE_FIGURE_BYTES;
    if (is_large && fits(held) && !fits(cost_sum(held, (Cost){2 * cost.bytes, 2 * cost.stored})))
        figure_coarsen(figure, places,
                       (Cost){(MOST_FIGURE_BYTES - held.bytes) / 3, (MOST_STORED_TRIANGLES - held.stored) / 3},
                       &contents->scratch);
    if ((is_needed || is_large) && !fits(cost_sum(held, figure_cost(figure))))
        figure_reduce(figure);
    Cost total = cost_sum(held, figure_cost(figure));
    figure->is_kept = is_needed || fits(total);
    if (figure->is_kept) {
        contents->held = total;
        figure_mark_paid(figure, true);
    }
}

/* For each scene, those of its entries; or if it has none, that of its first shape. */
static const Places *places_by_scene(Contents *contents)
{
    Arena *scratch = &contents->scratch;
    Places *places = NEW_ZEROED(scratch, Places, contents->scenes.count);
    for (Entry **entry = contents->entries.items; entry != END(contents->entries); entry++)
        PUSH_IN(scratch, places[(*entry)->scene->number], (*entry)->at);
    for (size_t i = 0; i < contents->scenes.count; i++)
        if (!places[i].count)
            PUSH_IN(scratch, places[i], contents->scenes.items[i]->figures.items[0]->box.low);
    return places;
}

static Box3 box_of_figure(const void *figures, size_t index)
{
    return ((Figure *const *)figures)[index]->box;
}

/* Boundaries come first, and then every entry gets as many neighbours as any other. Scenes with no entry follow. */
static void offer_room_to_surroundings(Contents *contents, const Places *places, size_t count)
{
    Arena *scratch = &contents->scratch;
    uint64_t *sources = NEW(scratch, uint64_t, count); /* the scene and the figure */
    Ranked *order = NEW(scratch, Ranked, count);
    uint32_t next = 0;
    for (uint32_t i = 0; i < contents->scenes.count; i++) {
        const PageScene *scene = contents->scenes.items[i];
        ArenaMark mark = arena_mark(scratch);
        const Ranked *near =
            by_nearness(&places[i], scene->figures.count, box_of_figure, scene->figures.items, scratch);
        for (size_t k = 0; k < scene->figures.count; k++, next++) {
            double turn = scene->figures.items[near[k].index]->is_boundary ? -1 : (double)k / (double)places[i].count;
            sources[next] = pair_of(i, near[k].index);
            order[next] = (Ranked){scene->listed ? 0 : 1 + (double)i, turn, next};
        }
        arena_rewind(scratch, mark);
    }
    sort_ranked(order, count, scratch);
    for (size_t i = 0; i < count; i++) {
        uint32_t scene = pair_first(sources[order[i].index]), figure = pair_second(sources[order[i].index]);
        offer_room(contents, contents->scenes.items[scene]->figures.items[figure], &places[scene], false);
    }
}

static void drop_figures_not_kept(PageScene *scene)
{
    size_t kept = 0;
    for (size_t i = 0; i < scene->figures.count; i++)
        if (scene->figures.items[i]->is_kept)
            scene->figures.items[kept++] = scene->figures.items[i];
        else
            figure_free(scene->figures.items[i]);
    scene->figures.count = kept;
}

/* Makes every figure unpaid and not kept, and returns how many there are. */
static size_t withdraw_room(Contents *contents)
{
    size_t count = 0;
    for (PageScene **scene = contents->scenes.items; scene != END(contents->scenes); scene++)
        for (size_t i = 0; i < (*scene)->figures.count; i++, count++) {
            (*scene)->figures.items[i]->is_kept = false;
            figure_mark_paid((*scene)->figures.items[i], false);
        }
    contents->held = (Cost){0};
    return count;
}

static bool all_figures_fit(Contents *contents)
{
    withdraw_room(contents);
    for (PageScene **scene = contents->scenes.items; scene != END(contents->scenes); scene++)
        for (size_t i = 0; i < (*scene)->figures.count; i++) {
            contents->held = cost_sum(contents->held, figure_cost((*scene)->figures.items[i]));
            figure_mark_paid((*scene)->figures.items[i], true);
        }
    return fits(contents->held);
}

void budget_settle(Contents *contents)
{
    assert(!contents->is_open);
    keep_worst_entries(contents);
    choose_scenes(contents);
    if (all_figures_fit(contents))
        return;
    size_t count = withdraw_room(contents);
    const Places *places = places_by_scene(contents);
    for (Entry **entry = contents->entries.items; entry != END(contents->entries); entry++)
        for (int side = 0; side < 2 && (*entry)->figures[side]; side++)
            offer_room(contents, (*entry)->figures[side], &places[(*entry)->scene->number], true);
    offer_room_to_surroundings(contents, places, count);
    arena_clear(&contents->scratch);
    for (size_t i = 0; i < contents->scenes.count; i++)
        drop_figures_not_kept(contents->scenes.items[i]);
    choose_scenes(contents);
}

void budget_relieve(Contents *contents)
{
    if (contents->held.bytes > (size_t)4 * MOST_FIGURE_BYTES ||
        contents->held.stored > (size_t)4 * MOST_STORED_TRIANGLES || contents->scenes.count > (size_t)4 * MOST_ENTRIES)
        budget_settle(contents);
}
