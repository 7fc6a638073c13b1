#include "read/3mf/settings.h"
#include "base/limits.h"

#include <stdio.h>

typedef enum { IN_OTHER, IN_CONFIG, IN_OBJECT, IN_VOLUME, IN_PLATE, IN_INSTANCE } Within;

typedef struct {
    Package *package;
    Settings settings;
    Within open[LIMIT_NESTING];
    int depth;
    uint32_t object, instance;
} SettingsReader;

typedef struct {
    char text[32];
} Key;

static Key key_of(Within kind, uint32_t object, uint32_t within)
{
    Key key;
    snprintf(key.text, sizeof key.text, "%d %u %u", (int)kind, object, within);
    return key;
}

static void set_place(SettingsReader *reader, Key key, size_t place)
{
    string_map_add(&reader->settings.places, key.text, &reader->package->arena)->value = place;
}

/* Both slicers take a type that they do not know for material. */
static VolumeRole role_named(const char *type)
{
    if (word_in(type, "negative_part NegativeVolume"))
        return VOLUME_NEGATIVE;
    return word_in(type, "modifier_part support_blocker support_enforcer ParameterModifier SupportBlocker "
                         "SupportEnforcer")
               ? VOLUME_MODIFIER
               : VOLUME_MATERIAL;
}

static const char *open_volume(SettingsReader *reader, const char **attributes)
{
    ObjectSettings *object = &LAST(reader->settings.objects);
    VolumeSettings volume = {.role = role_named(or_empty(attribute_of(attributes, "subtype")))};
    volume.is_range = index_parse(attribute_of(attributes, "firstid"), &volume.first) &&
                      index_parse(attribute_of(attributes, "lastid"), &volume.last);
    if (!volume.is_range && !index_parse(attribute_of(attributes, "id"), &volume.id))
        return "a volume has neither an id nor a range of triangles" SAVE_AGAIN;
    if (!volume.is_range)
        set_place(reader, key_of(IN_VOLUME, reader->object, volume.id), object->volumes.count);
    PUSH_IN(&reader->package->arena, object->volumes, volume);
    return NULL;
}

static void take_volume_value(SettingsReader *reader, const char *key, const char *value)
{
    VolumeSettings *volume = &LAST(LAST(reader->settings.objects).volumes);
    if (text_is(key, "name"))
        volume->name = package_keep(reader->package, value);
    else if (word_in(key, "volume_type part_type"))
        volume->role = role_named(value);
    else if (text_is(key, "modifier") && text_is(value, "1") && volume->role == VOLUME_MATERIAL)
        volume->role = VOLUME_MODIFIER;
}

static void take_value(SettingsReader *reader, Within within, const char *key, const char *value)
{
    Settings *settings = &reader->settings;
    if (within == IN_VOLUME)
        take_volume_value(reader, key, value);
    else if (within == IN_OBJECT && text_is(key, "name"))
        LAST(settings->objects).name = package_keep(reader->package, value);
    else if (within == IN_PLATE && text_is(key, "plater_name") && *value)
        LAST(settings->plates) = package_keep(reader->package, value);
    else if (within == IN_INSTANCE && text_is(key, "object_id"))
        index_parse(value, &reader->object);
    else if (within == IN_INSTANCE && text_is(key, "instance_id"))
        index_parse(value, &reader->instance);
}

static const char *open_element(XmlListener *listener, const char *tag, const char **attributes, uint32_t line)
{
    SettingsReader *reader = listener->context;
    Settings *settings = &reader->settings;
    Arena *arena = &reader->package->arena;
    Within within = reader->depth ? reader->open[reader->depth - 1] : IN_OTHER, *opened = &reader->open[reader->depth];
    *opened = reader->depth++ ? IN_OTHER : IN_CONFIG;
    const char *problem = NULL;
    if (text_is(tag, "metadata")) {
        take_value(reader, within, or_empty(attribute_of(attributes, "key")),
                   or_empty(attribute_of(attributes, "value")));
    } else if (within == IN_CONFIG && text_is(tag, "object") &&
               index_parse(attribute_of(attributes, "id"), &reader->object)) {
        *opened = IN_OBJECT;
        set_place(reader, key_of(IN_OBJECT, reader->object, 0), settings->objects.count);
        PUSH_IN(arena, settings->objects, (ObjectSettings){0});
    } else if (within == IN_OBJECT && word_in(tag, "part volume")) {
        *opened = IN_VOLUME;
        problem = open_volume(reader, attributes);
    } else if (within == IN_CONFIG && text_is(tag, "plate")) {
        *opened = IN_PLATE;
        PUSH_IN(arena, settings->plates, arena_format(arena, "plate %zu", settings->plates.count + 1));
    } else if (within == IN_PLATE && text_is(tag, "model_instance")) {
        *opened = IN_INSTANCE;
        reader->object = reader->instance = 0;
    }
    return problem || *opened == IN_OTHER ? problem : package_count(reader->package);
}

static void close_element(void *context)
{
    SettingsReader *reader = context;
    if (reader->open[--reader->depth] == IN_INSTANCE)
        set_place(reader, key_of(IN_INSTANCE, reader->object, reader->instance), reader->settings.plates.count - 1);
}

/* Plates of one name are still checked apart. */
static void make_plates_distinct(Package *package, Settings *settings)
{
    StringMap names = {0};
    for (const char **plate = settings->plates.items; plate != END(settings->plates); plate++) {
        size_t uses = ++string_map_add(&names, *plate, NULL)->value;
        *plate = uses > 1 ? arena_format(&package->arena, "%s#%zu", *plate, uses) : *plate;
    }
    string_map_release(&names);
}

Settings settings_read(Package *package)
{
    static const char *const paths[] = {"Metadata/model_settings.config", "Metadata/Slic3r_PE_model.config"};
    SettingsReader reader = {package};
    const ZipEntry *entry = NULL;
    for (size_t i = 0; i < COUNT_OF(paths) && !entry; i++) {
        entry = zip_find(package->zip, paths[i]);
        XmlListener listener = {&reader, open_element, .close = close_element};
        const char *problem = entry ? package_read(package, entry, paths[i], listener) : NULL;
        if (problem)
            parsed_error(package->parsed, 0, "%s", problem);
    }
    make_plates_distinct(package, &reader.settings);
    return reader.settings;
}

const ObjectSettings *settings_of_object(const Settings *settings, uint32_t object)
{
    const StringMapEntry *place = string_map_find(&settings->places, key_of(IN_OBJECT, object, 0).text);
    return place ? &settings->objects.items[place->value] : NULL;
}

/* Several components may share a mesh, and so an id. */
const VolumeSettings *settings_of_component(const Settings *settings, uint32_t object, size_t position, uint32_t id)
{
    const ObjectSettings *owner = settings_of_object(settings, object);
    const StringMapEntry *place = string_map_find(&settings->places, key_of(IN_VOLUME, object, id).text);
    if (!owner || !place || place->value >= owner->volumes.count)
        return NULL;
    bool is_in_place = position < owner->volumes.count && owner->volumes.items[position].id == id;
    return &owner->volumes.items[is_in_place ? position : place->value];
}

const char *settings_plate(const Settings *settings, uint32_t object, uint32_t instance)
{
    const StringMapEntry *place = string_map_find(&settings->places, key_of(IN_INSTANCE, object, instance).text);
    return place ? settings->plates.items[place->value] : NULL;
}
