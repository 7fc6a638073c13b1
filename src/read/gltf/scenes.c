#include "read/gltf/scenes.h"
#include "base/limits.h"
#include "read/account.h"
#include "read/gltf/nodes.h"
#include "read/labels.h"

/* A node in the tree of one scene. */
typedef struct {
    uint32_t node, parent; /* the second is a place in the tree, whose first is the scene itself */
    uint32_t meshes;       /* at and below it */
    bool has_own_layer;    /* from a node that does not hold the whole scene */
    Placement placement;
    const char *problem; /* why its placement is unknown */
    const char *layer;   /* these three are what it hands down */
    const Ancestor *ancestors;
    const Property *properties;
} Branch;

typedef struct {
    Gltf *gltf;
    Model model;
    uint64_t *lines;  /* of the nodes */
    uint32_t *visits; /* for each node, the last walk that met it, from 1 */
    uint32_t walk;
    uint64_t steps;
    LIST(Branch) tree; /* parents come first */
    Pairs pending;     /* nodes and their parents */
} Walker;

/* The nodes that an item of the list has under the key, so that they come off the stack in order. */
static void push_list(Walker *walker, const GltfList *list, uint32_t index, const char *key, uint32_t parent,
                      uint64_t line)
{
    Gltf *gltf = walker->gltf;
    Numbers nodes;
    uint32_t node = 0;
    if (!gltf_numbers(gltf, list->items[index], key, &nodes))
        parsed_error(gltf->parsed, line, "%s[%u]: %s", list->key, index, gltf->problem);
    walker->steps += nodes.count;
    for (size_t i = nodes.count; i--;)
        if (gltf_index(gltf, &gltf->nodes, nodes.values[i], &node))
            PUSH(walker->pending, pair_of(node, parent));
        else
            parsed_error(gltf->parsed, line, "%s[%u]: %s", list->key, index, gltf->problem);
}

/* Nodes must form trees. Meeting none twice stops both cycles and trees that double at each level. */
static void grow_tree(Walker *walker)
{
    Gltf *gltf = walker->gltf;
    walker->walk++;
    walker->tree.count = 0;
    PUSH(walker->tree, (Branch){.placement = NO_PLACEMENT});
    while (walker->pending.count) {
        uint64_t next = walker->pending.items[--walker->pending.count];
        uint32_t node = pair_first(next);
        if (walker->visits[node] == walker->walk) {
            parsed_error(gltf->parsed, walker->lines[node],
                         "nodes[%u] is in a cycle or has two parents, and is placed only once; give each place a node "
                         "of its own",
                         node);
            continue;
        }
        walker->visits[node] = walker->walk;
        PUSH(walker->tree, (Branch){node, pair_second(next), json_member(gltf->nodes.items[node], "mesh") != NULL});
        push_list(walker, &gltf->nodes, node, "children", (uint32_t)walker->tree.count - 1, walker->lines[node]);
    }
    for (size_t i = walker->tree.count; --i;)
        walker->tree.items[walker->tree.items[i].parent].meshes += walker->tree.items[i].meshes;
}

static void add_branch(Walker *walker, Branch *branch, const char *scene)
{
    Gltf *gltf = walker->gltf;
    const Branch *parent = &walker->tree.items[branch->parent];
    const cJSON *node = gltf->nodes.items[branch->node];
    const char *name = gltf_name(node);
    bool holds_all = branch->meshes == walker->tree.items[0].meshes;
    Placement own = NO_PLACEMENT;
    branch->problem = parent->problem;
    if (!branch->problem && !gltf_node_placement(gltf, node, &own))
        branch->problem = parsed_format(gltf->parsed, "nodes[%u]: %s", branch->node, gltf->problem);
    if (holds_all && branch->meshes > 1) /* its rounding moves all parts alike */
        own.turn = own.shift = 0;
    branch->placement = placement_within(&own, &parent->placement);
    branch->properties = gltf_extras(gltf, node, parent->properties);
    bool has_mesh = json_member(node, "mesh");
    if (has_mesh)
        gltf_node_add(gltf, &walker->model, branch->node,
                      (Tags){.layer = span_of(parent->layer),
                             .scene = span_of(scene),
                             .line = walker->lines[branch->node],
                             .properties = branch->properties,
                             .ancestors = parent->ancestors},
                      &branch->placement, branch->problem);
    bool is_group = name && branch->meshes > has_mesh;
    branch->ancestors = is_group ? parsed_ancestor(gltf->parsed, span_of(name), parent->ancestors) : parent->ancestors;
    branch->layer = is_group && !parent->has_own_layer ? name : parent->layer;
    branch->has_own_layer = parent->has_own_layer || (is_group && !holds_all);
}

/* Of the pending nodes. */
static void add_tree(Walker *walker, const char *scene)
{
    grow_tree(walker);
    for (size_t i = 1; i < walker->tree.count; i++)
        if (walker->tree.items[i].meshes)
            add_branch(walker, &walker->tree.items[i], scene);
}

static void add_scene(Walker *walker, uint32_t index, const char *name)
{
    Gltf *gltf = walker->gltf;
    push_list(walker, &gltf->scenes, index, "nodes", 0, gltf_line(gltf, gltf->scenes.items[index]));
    add_tree(walker, name);
    if (name)
        model_finish(&walker->model);
}

static void add_chosen_scenes(Walker *walker)
{
    Gltf *gltf = walker->gltf;
    ParsedChunk *parsed = gltf->parsed;
    StringMap names = {0};
    for (uint32_t i = 0; i < gltf->scenes.count; i++) {
        const char *name = gltf_name(gltf->scenes.items[i]);
        uint64_t line = gltf_line(gltf, gltf->scenes.items[i]);
        name = name ? text_import(&parsed->scratch, span_of(name)) : arena_format(&parsed->scratch, "%u", i);
        size_t uses = ++string_map_add(&names, name, NULL)->value;
        name = uses > 1 ? arena_format(&parsed->scratch, "%s#%zu", name, uses) : name;
        if (walker->steps > LIMIT_RECORD_VALUES) {
            parsed_error(parsed, line, "the scenes have more nodes in all than the limit of %d; name fewer",
                         LIMIT_RECORD_VALUES);
            break;
        }
        if (parsed_wants_scene(parsed, name))
            add_scene(walker, i, name);
        else
            account_harmless(parsed, "scenes that --scene leaves out", NULL, line);
    }
    string_map_release(&names);
}

/* Without scenes, every node that has no parent is a root. */
static void add_roots(Walker *walker)
{
    Gltf *gltf = walker->gltf;
    bool *is_child = NEW_ZEROED(&gltf->parsed->scratch, bool, gltf->nodes.count);
    Numbers children;
    for (uint32_t i = 0, child = 0; i < gltf->nodes.count; i++)
        for (size_t k = 0; gltf_numbers(gltf, gltf->nodes.items[i], "children", &children) && k < children.count; k++)
            if (gltf_index(gltf, &gltf->nodes, children.values[k], &child))
                is_child[child] = true;
    for (size_t i = gltf->nodes.count; i > 0; i--)
        if (!is_child[i - 1])
            PUSH(walker->pending, pair_of((uint32_t)(i - 1), 0));
    add_tree(walker, NULL);
    for (uint32_t i = 0; i < gltf->nodes.count; i++)
        if (!walker->visits[i]) {
            parsed_error(gltf->parsed, walker->lines[i],
                         "nodes[%u] is in or below a cycle of nodes, and has no place" EXPORT_AGAIN, i);
            return;
        }
}

static const char *title_of(Gltf *gltf, const GltfList *list, uint32_t index)
{
    const char *name = gltf_name(list->items[index]);
    return name ? arena_format(&gltf->parsed->scratch, "'%s'", text_excerpt(&gltf->parsed->scratch, span_of(name)))
                : arena_format(&gltf->parsed->scratch, "%s[%u]", list->key, index);
}

static void account_for_unplaced(Walker *walker)
{
    Gltf *gltf = walker->gltf;
    ParsedChunk *parsed = gltf->parsed;
    bool *is_named = NEW_ZEROED(&parsed->scratch, bool, gltf->meshes.count);
    for (uint32_t i = 0, mesh = 0; i < gltf->nodes.count; i++) {
        if (!json_member(gltf->nodes.items[i], "mesh"))
            continue;
        if (gltf_reference(gltf, gltf->nodes.items[i], "mesh", &gltf->meshes, &mesh))
            is_named[mesh] = true;
        if (walker->visits[i] || !gltf->scenes.count || parsed->options->scenes.count)
            continue;
        bool has_others = gltf->scenes.count > 1;
        account_left_out(parsed, WARN_LEFT_OUT, "nodes outside the scene", NULL, walker->lines[i],
                         "nodes outside the %sscene are left out, first %s; %s", has_others ? "default " : "",
                         title_of(gltf, &gltf->nodes, i),
                         has_others ? "pass --scene '*' to check every scene" : "add them to it, or remove them");
    }
    for (uint32_t i = 0; i < gltf->meshes.count; i++)
        if (!is_named[i])
            account_left_out(parsed, WARN_LEFT_OUT, "meshes without a node", NULL,
                             gltf_line(gltf, gltf->meshes.items[i]),
                             "meshes that no node places are left out, first %s; give each a node, or remove it",
                             title_of(gltf, &gltf->meshes, i));
}

void gltf_add_scenes(Gltf *gltf)
{
    ParsedChunk *parsed = gltf->parsed;
    Walker walker = {gltf,
                     {parsed},
                     NEW(&parsed->scratch, uint64_t, gltf->nodes.count),
                     NEW_ZEROED(&parsed->scratch, uint32_t, gltf->nodes.count)};
    for (uint32_t i = 0; i < gltf->nodes.count; i++)
        walker.lines[i] = gltf_line(gltf, gltf->nodes.items[i]);
    uint32_t scene = 0;
    if (!gltf->scenes.count) {
        add_roots(&walker);
    } else if (parsed->options->scenes.count) {
        add_chosen_scenes(&walker);
    } else {
        if (!gltf_index(gltf, &gltf->scenes, json_number_or(gltf->root, "scene", 0), &scene))
            parsed_error(parsed, 0, "\"scene\": %s", gltf->problem);
        add_scene(&walker, scene, NULL);
    }
    account_for_unplaced(&walker);
    RELEASE(walker.tree);
    RELEASE(walker.pending);
    model_finish(&walker.model);
}
