#include "read/foreign.h"
#include "base/os.h"
#include "read/registry.h"

enum { SEARCHED_BYTES = 4096 };

#define SIGNATURE(bytes)         \
    {                            \
        bytes, sizeof(bytes) - 1 \
    }
#define UNREAD(kind, advice) "it is " kind ", which is not read; " advice
#define IMAGE(kind) "it is a " kind " image, which holds no shapes; give the level or drawing it was made from"
#define PACKED(kind) "it is packed with " kind ", and only gzip is read; unpack it, or pipe it in"
#define MESH(kind) UNREAD(kind, "export it as glTF, OBJ or STL")
#define SOLID(kind) UNREAD(kind, "export its parts as 3MF, OBJ or STL, or its outlines as DXF")
#define DRAWING(kind) UNREAD(kind, "export the drawing as DXF")
#define MAP(kind) UNREAD(kind, "convert it to GeoJSON in a projected reference system, as ogr2ogr does")
#define TOOL_PATHS(kind) UNREAD(kind, "give the drawing that it was made from")
#define ENGINE(kind) UNREAD(kind, "write its colliders out as JSON with an editor script")
#define LABELS(kind) UNREAD(kind, "write its boxes as CSV with the columns scene, xmin, ymin, xmax and ymax")
#define UTF32 UNREAD("UTF-32 text", "pass --encoding UTF-32, or save it as UTF-8")

/* Texts with "|" between them are alternatives. The first row that fits wins. */
static const struct {
    Span signature;
    const char *message;
    const char *extensions; /* only for kinds that hold geometry */
    const char *within;     /* what the head must hold too */
    const char *opening;    /* in place of a signature: how the first line that is no comment starts */
    const char *roots;      /* in place of both: the root elements of XML */
    bool is_container;      /* other kinds are stored in it, which the extension tells apart */
} kinds[] = {
    {SIGNATURE("\x89PNG"), IMAGE("PNG")},
    {SIGNATURE("\xff\xd8\xff"), IMAGE("JPEG")},
    {SIGNATURE("GIF87a"), IMAGE("GIF")},
    {SIGNATURE("GIF89a"), IMAGE("GIF")},
    {SIGNATURE("II*\0"), IMAGE("TIFF")},
    {SIGNATURE("MM\0*"), IMAGE("TIFF")},
    {SIGNATURE("RIFF"), "it is a RIFF file, such as a WebP image, which holds no shapes; give the level or drawing"},
    {SIGNATURE("%PDF-"), DRAWING("a PDF")},
    {SIGNATURE("%!PS"), DRAWING("PostScript"), "eps ai"},
    {SIGNATURE("PK\x03\x04"), MAP("a KMZ map"), "kmz", "doc.kml"},
    {SIGNATURE("PK\x03\x04"), SOLID("a FreeCAD model"), "fcstd", "Document.xml"},
    {SIGNATURE("PK\x03\x04"),
     "it is a zip archive, such as an xlsx or ods spreadsheet; save the sheet as CSV, or unpack it",
     .is_container = true},
    {SIGNATURE("\xd0\xcf\x11\xe0"), "it is an old Office file, such as an xls spreadsheet; save the sheet as CSV",
     .is_container = true},
    {SIGNATURE("ISO-10303-21"), SOLID("an IFC model"), "ifc", "('IFC"},
    {SIGNATURE("ISO-10303-21"), SOLID("a STEP model"), "step stp"},
    {SIGNATURE("3D Geometry File Format"), SOLID("a Rhino model"), "3dm"},
    {SIGNATURE("SQLite format 3"), "it is an SQLite database, such as a GeoPackage; convert it to GeoJSON", "gpkg"},
    {SIGNATURE("\0\0\x27\x0a"), MAP("a shapefile"), "shp shx"},
    {SIGNATURE("fgb\x03"), MAP("a FlatGeobuf file"), "fgb"},
    {SIGNATURE("ply"), MESH("a PLY mesh"), "ply", "\nformat ascii|\nformat binary"},
    {SIGNATURE("Kaydara FBX"), MESH("an FBX model"), "fbx"},
    {SIGNATURE("; FBX "), MESH("an FBX model"), "fbx"},
    {SIGNATURE("BLENDER-v"), MESH("a Blender file"), "blend"},
    {SIGNATURE("PXR-USDC"), MESH("a USD scene"), "usd usdc usdz"},
    {SIGNATURE("#usda "), MESH("a USD scene"), "usda"},
    {SIGNATURE("#VRML V"), MESH("a VRML model"), "wrl"},
    {SIGNATURE("[gd_scene"), ENGINE("a Godot scene"), "tscn escn"},
    {SIGNATURE("[gd_resource"), ENGINE("a Godot resource"), "tres"},
    {SIGNATURE("%YAML"), ENGINE("a Unity scene or prefab"), "unity prefab", "tag:unity3d.com"},
    {SIGNATURE("\xc1\x83\x2a\x9e"), ENGINE("an Unreal level or asset"), "umap uasset"},
    {SIGNATURE("(kicad_pcb"), DRAWING("a KiCad board"), "kicad_pcb"},
    {SIGNATURE("\x28\xb5\x2f\xfd"), PACKED("zstd")},
    {SIGNATURE("\xfd\x37zXZ"), PACKED("xz")},
    {SIGNATURE("7z\xbc\xaf"), PACKED("7-Zip")},
    {SIGNATURE("BZh"), PACKED("bzip2"), .within = "1AY&SY"},
    {SIGNATURE("PAR1\x15"), UNREAD("a Parquet table", "export it as CSV")},
    {SIGNATURE("{\\rtf"), "it is rich text (RTF); save it as plain text"},
    {SIGNATURE("```"), "it starts with a Markdown code fence; remove the lines of backticks"},
    {SIGNATURE("\xff\xfe\0\0"), UTF32},
    {SIGNATURE("\0\0\xfe\xff"), UTF32},
    {SIGNATURE("version https://git-lfs"), "it is a Git LFS pointer, not the file itself; run git lfs pull"},

    {{0}, TOOL_PATHS("a Gerber file"), "gbr ger gtl gbl gko", "%FSLA|%FSTA|%MOMM*|%MOIN*", "%|G04"},
    {{0}, TOOL_PATHS("an Excellon drill file"), "drl", "\nT1C|\nT01C", "M48"},
    {{0}, TOOL_PATHS("an HPGL plot"), "hpgl plt", "PU|PD", "IN;"},
    {{0},
     TOOL_PATHS("G-code"),
     "gcode ngc",
     "G0 X|G1 X|G00 X|G01 X|G1 Z|G1 F|\nG21\n|\nG90\n|\nG21\r|\nG90\r|\nG28",
     "%|(|;|G0|G1|G2|G9|N0|N1|O0|O1|M1|M3"},

    {{0}, MAP("a KML map"), "kml", .roots = "kml"},
    {{0}, MAP("a GML map"), "gml", .roots = "FeatureCollection CityModel"},
    {{0}, MAP("a GPX track"), "gpx", .roots = "gpx"},
    {{0}, MAP("OpenStreetMap data"), "osm", .roots = "osm"},
    {{0}, LABELS("a Pascal VOC annotation"), "", .roots = "annotation"},
    {{0}, LABELS("a CVAT annotation"), "", .roots = "annotations"},
    {{0}, MESH("a COLLADA, X3D or AMF model"), "dae x3d amf", .roots = "COLLADA X3D amf"},
    {{0}, "it is one part of a 3MF package; give the .3mf file", "", .roots = "model"},
    {{0},
     UNREAD("a URDF, SDF or MuJoCo model", "write its posed collision shapes as JSON"),
     "urdf",
     .roots = "robot sdf mujoco"},
    {{0}, DRAWING("a LightBurn project"), "lbrn lbrn2", .roots = "LightBurnProject"},
    {{0}, "it is a web page, which holds no shapes; if a download gave it, fetch the raw file", .roots = "html HTML"},
    {{0}, "it is an XML spreadsheet; save the sheet as CSV", .roots = "Workbook"},

    /* Known by a test of their own, or by name alone. */
    {{0}, SOLID("an IGES model"), "igs iges"},
    {{0}, UNREAD("a DWG drawing", "save it as DXF"), "dwg"},
    {{0}, "it is damaged or cut off, as it has no triangles where STL has them; export or fetch it again", "stl"},
    {{0}, MAP("TopoJSON"), "topojson"},
    {{0},
     "it is binary data, such as the buffer of a glTF model; give the .gltf file that names it",
     "bin glbin glbuf"},
    {{0}, SOLID("a CAD model"), "sldprt sldasm ipt iam f3d skp x_t rvt dgn"},
};

static bool has_any(Span text, const char *alternatives, bool at_start)
{
    for (const char *at = alternatives;; at++) {
        size_t length = strcspn(at, "|");
        if (find_bytes(text.start, MIN(text.length, at_start ? length : SEARCHED_BYTES), at, length))
            return true;
        at += length;
        if (!*at)
            return false;
    }
}

static Foreign kind_at(size_t row)
{
    return (Foreign){kinds[row].message, kinds[row].extensions != NULL};
}

static Foreign kind_of_extension(const char *extension)
{
    for (size_t row = 0; *extension && row < COUNT_OF(kinds); row++)
        if (word_in(extension, or_empty(kinds[row].extensions)))
            return kind_at(row);
    return (Foreign){0};
}

static Foreign kind_of_name(const char *path)
{
    char extension[EXTENSION_ROOM];
    file_extension(or_empty(path), extension);
    return kind_of_extension(extension);
}

static bool starts_with_signature(Span head, size_t row)
{
    Span signature = kinds[row].signature;
    return signature.start && head.length >= signature.length &&
           memcmp(head.start, signature.start, signature.length) == 0 &&
           has_any(head, or_empty(kinds[row].within), false);
}

bool foreign_has_signature(Span head)
{
    for (size_t row = 0; row < COUNT_OF(kinds); row++)
        if (starts_with_signature(head, row))
            return true;
    return false;
}

Foreign foreign_content(Arena *arena, Span head, const char *path, bool loosely)
{
    const char *line = skip_comment_lines(head.start);
    Span body = {line, head.length - (size_t)(line - head.start)};
    for (size_t row = 0; row < COUNT_OF(kinds); row++) {
        bool opens = loosely && kinds[row].opening && has_any(body, kinds[row].opening, true) &&
                     has_any(body, or_empty(kinds[row].within), false);
        if (!opens && !starts_with_signature(head, row))
            continue;
        return kinds[row].is_container && kind_of_name(path).message ? kind_of_name(path) : kind_at(row);
    }
    if (head.length > 6 && starts_with(head.start, "AC10") && (unsigned char)head.start[6] < '\t')
        return kind_of_extension("dwg");
    if (strcspn(head.start, "\r\n") == 80 && has_any((Span){head.start + 72, 8}, "S      1|S0000001", true))
        return kind_of_extension("iges");
    if (!memchr(head.start, 0, MIN(head.length, 1024)) || *skip_spaces(head.start) == '{')
        return (Foreign){0};
    Foreign named = kind_of_name(path);
    if (named.message)
        return named;
    return (Foreign){
        arena_format(arena, "it holds NUL bytes, so it is a binary file, not text; give %s", format_title_list())};
}

Foreign foreign_xml(Arena *arena, const char *root_tag)
{
    const char *colon = strchr(root_tag, ':');
    for (size_t row = 0; row < COUNT_OF(kinds); row++)
        if (kinds[row].roots && word_in(colon ? colon + 1 : root_tag, kinds[row].roots))
            return kind_at(row);
    return (Foreign){arena_format(arena, "it is XML of the kind <%s>, which is not read; export its shapes as %s",
                                  text_excerpt(arena, span_of(root_tag)), format_title_list())};
}

bool foreign_name_holds_geometry(const char *path)
{
    return kind_of_name(path).holds_geometry;
}
