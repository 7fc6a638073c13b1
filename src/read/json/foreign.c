/* Kinds of JSON document that are named but not read. Some have an x, y, width and height, and would pass for a box. */
#include "read/json/tree.h"
#include "read/parsed_chunk.h"

#define TILED_WORLD "it is a Tiled world, which only lists maps; give the maps themselves, or their directory"
#define TILED_PROJECT "it is a Tiled project or session, which holds no shapes; give the maps, or their directory"
#define SIMPLE_EXPORT "it is LDtk's simple export, which is not read; give the .ldtk project that it was made from"
#define COCO                                                                                                   \
    "it is a COCO annotation file, which is not read; pipe in jq -c '.annotations[] | {id, scene: .image_id, " \
    "min: .bbox[:2], size: .bbox[2:]}'"

typedef struct {
    const char *keys[3]; /* all of which it has */
    const char *message;
    bool serves_others;
} Kind;

static const Kind kinds[] = {
    {{"maps", "onlyShowAdjacentMaps"}, TILED_WORLD, true},
    {{"folders", "automappingRulesFile"}, TILED_PROJECT, true},
    {{"folders", "extensionsPath"}, TILED_PROJECT, true},
    {{"folders", "propertyTypes"}, TILED_PROJECT, true},
    {{"fileStates", "openFiles"}, TILED_PROJECT, true},
    {{"uniqueIdentifer", "layers"}, SIMPLE_EXPORT}, /* so spelt */
    {{"neighbourLevels", "layers", "entities"}, SIMPLE_EXPORT},
    {{"ogmoVersion", "layers"}, "it is an Ogmo level, which is not read; write its entities as JSON records"},
    {{"annotations", "images"}, COCO},
    {{"annotations", "categories"}, COCO},
    {{"arcs", "objects", "type"}, "it is TopoJSON, which is not read; convert it to GeoJSON, as topo2geo does"},
    {{"CityObjects"}, "it is CityJSON, which is not read; export the footprints as GeoJSON"},
};

static const Kind *kind_of(const cJSON *root)
{
    const cJSON *maps = json_member(root, "maps"), *patterns = json_member(root, "patterns");
    if (json_member(json_first(maps), "fileName") || json_member(json_first(patterns), "regexp") ||
        ((maps || patterns) && text_is(json_text_or(root, "type", ""), "world")))
        return &kinds[0];
    for (const Kind *kind = kinds; kind != kinds + COUNT_OF(kinds); kind++) {
        size_t found = 0;
        while (found < COUNT_OF(kind->keys) && kind->keys[found] && json_member(root, kind->keys[found]))
            found++;
        if (found == COUNT_OF(kind->keys) || !kind->keys[found])
            return kind;
    }
    return NULL;
}

static bool recognises_document(const cJSON *root)
{
    return kind_of(root) != NULL;
}

static void read_document(ParsedChunk *parsed, const cJSON *root, SourceText text)
{
    const Kind *kind = kind_of(root);
    assert(kind);
    parsed->serves_others = kind->serves_others;
    parsed_error(parsed, json_line_of(&text, root), "%s", kind->message);
}

const Format format_foreign_json = {
    .name = "json", .json.recognises_document = recognises_document, .read_document = read_document};
