#include "read/3mf/zip.h"
#include "base/bytes.h"
#include "base/limits.h"
#include "base/string_map.h"
#include "base/uri.h"

#ifdef HAVE_MINIZIP
#include <errno.h>
/* Its pkg-config file names the folder of this header in some releases, and the one above in others. */
#if __has_include(<minizip/unzip.h>)
#include <minizip/unzip.h>
#else
#include <unzip.h>
#endif

/* Large, since expat scans a token that a block cuts again from its start. */
enum { BLOCK_BYTES = 4 << 20 };

#define DAMAGED "its packed data is damaged; fetch or save the file again"

struct ZipEntry {
    unz64_file_pos place;
    uint64_t size;
    bool is_readable;
};

struct Zip {
    Buffer bytes;
    uint64_t at;
    unzFile archive;
    Arena *arena;
    StringMap names; /* places in `entries` */
    LIST(ZipEntry) entries;
    uint64_t allowed, unpacked; /* bytes, of all entries */
    uint64_t left;              /* of the entry being read */
    Buffer block;
};

static voidpf open_memory(voidpf zip, const void *name, int mode)
{
    return zip;
}

static uLong read_memory(voidpf context, voidpf stream, void *into, uLong size)
{
    Zip *zip = stream;
    size_t count = (size_t)MIN(size, zip->bytes.count - zip->at);
    memcpy(into, zip->bytes.items + zip->at, count);
    zip->at += count;
    return (uLong)count;
}

static ZPOS64_T tell_memory(voidpf context, voidpf stream)
{
    return ((Zip *)stream)->at;
}

static long seek_memory(voidpf context, voidpf stream, ZPOS64_T offset, int origin)
{
    Zip *zip = stream;
    if (origin != ZLIB_FILEFUNC_SEEK_SET)
        offset += origin == ZLIB_FILEFUNC_SEEK_END ? zip->bytes.count : zip->at;
    if (offset > zip->bytes.count)
        return -1;
    zip->at = offset;
    return 0;
}

static int succeed(voidpf context, voidpf stream)
{
    return 0;
}

static void close_zip(void *owner)
{
    Zip *zip = owner;
    if (zip->archive)
        unzClose(zip->archive);
    string_map_release(&zip->names);
    RELEASE(zip->entries);
    RELEASE(zip->block);
}

/* minizip has no code of its own for a lack of memory. */
static const char *unless_out_of_memory(const char *problem)
{
    if (errno == ENOMEM)
        mem_fail();
    return problem;
}

static const char *key_of(const char *name, char key[LIMIT_TEXT_BYTES + 1])
{
    percent_decode((Span){name, MIN(strlen(name), LIMIT_TEXT_BYTES)}, key);
    for (char *at = key; *at; at++)
        *at = *at == '\\' ? '/' : lower_case(*at);
    key += starts_with(key, "./");
    return key + (*key == '/');
}

/* Where a long has 64 bits, minizip 1.1 overlooks the ZIP64 fields of a directory record. So those that fit are copied
 * over their 32-bit stand-ins before it reads the record again. */
static void narrow_zip64_fields(Zip *zip, uint64_t offset)
{
    enum { RECORD_BYTES = 46, NAME_LENGTH_AT = 28, EXTRA_LENGTH_AT = 30, ZIP64_TAG = 1 };
    static const size_t stand_ins[] = {24, 20, 42}; /* the size, the packed size, and where the entry is */
    if (offset > zip->bytes.count || zip->bytes.count - offset < RECORD_BYTES)
        return;
    char *record = zip->bytes.items + offset;
    size_t at = RECORD_BYTES + little_endian(record + NAME_LENGTH_AT, 2);
    size_t end = (size_t)MIN(at + little_endian(record + EXTRA_LENGTH_AT, 2), zip->bytes.count - offset);
    while (at + 4 <= end && little_endian(record + at, 2) != ZIP64_TAG)
        at += 4 + little_endian(record + at + 2, 2);
    at += 4;
    for (size_t i = 0; i < COUNT_OF(stand_ins) && at + 8 <= end; i++) {
        if (little_endian(record + stand_ins[i], 4) != UINT32_MAX)
            continue;
        if (little_endian(record + at + 4, 4) == 0)
            memcpy(record + stand_ins[i], record + at, 4);
        at += 8;
    }
}

static bool list_entries(Zip *zip)
{
    int status = unzGoToFirstFile(zip->archive);
    for (; status == UNZ_OK; status = unzGoToNextFile(zip->archive)) {
        char name[LIMIT_TEXT_BYTES + 1] = "", key[LIMIT_TEXT_BYTES + 1];
        unz_file_info64 info;
        ZipEntry entry;
        narrow_zip64_fields(zip, unzGetOffset64(zip->archive));
        if (unzGetCurrentFileInfo64(zip->archive, &info, name, LIMIT_TEXT_BYTES, NULL, 0, NULL, 0) != UNZ_OK ||
            unzGetFilePos64(zip->archive, &entry.place) != UNZ_OK)
            return false;
        entry.size = info.uncompressed_size;
        entry.is_readable = !(info.flag & 1) && (info.compression_method == 0 || info.compression_method == Z_DEFLATED);
        string_map_add(&zip->names, key_of(name, key), zip->arena)->value = zip->entries.count;
        PUSH(zip->entries, entry);
    }
    /* With this many, minizip distrusts the count and reads on until it fails. */
    return status == UNZ_END_OF_LIST_OF_FILE || zip->entries.count >= UINT16_MAX;
}

Zip *zip_open(Buffer bytes, Arena *arena, const char **problem)
{
    Zip *zip = arena_alloc_owner(arena, sizeof *zip, close_zip);
    zip->bytes = bytes;
    zip->arena = arena;
    zip->allowed = MIN(MAX((uint64_t)bytes.count * LIMIT_ZIP_RATIO, (uint64_t)LIMIT_ZIP_ANY_MIB << 20),
                       (uint64_t)LIMIT_ZIP_MIB << 20);
    zlib_filefunc64_def memory = {open_memory, read_memory, NULL, tell_memory, seek_memory, succeed, succeed, zip};
    errno = 0;
    zip->archive = unzOpen2_64("", &memory);
    if (zip->archive && list_entries(zip))
        return zip;
    *problem = unless_out_of_memory("the ZIP archive is cut off or damaged; fetch or save the file again");
    return NULL;
}

const ZipEntry *zip_find(Zip *zip, const char *name)
{
    char key[LIMIT_TEXT_BYTES + 1];
    const StringMapEntry *found = string_map_find(&zip->names, key_of(name, key));
    return found ? &zip->entries.items[found->value] : NULL;
}

/* minizip unpacks no more than an entry's stated size, so that is all that the limit need look at. */
const char *zip_begin(Zip *zip, const ZipEntry *entry)
{
    if (!entry->is_readable)
        return "it is encrypted, or packed by another method than deflate; save the file again";
    if (entry->size > zip->allowed - zip->unpacked)
        return arena_format(zip->arena,
                            "it unpacks past the limit, which is %d MiB for an archive of this size; split it",
                            (int)(zip->allowed >> 20));
    zip->unpacked += entry->size;
    zip->left = entry->size;
    errno = 0;
    if (unzGoToFilePos64(zip->archive, &entry->place) != UNZ_OK || unzOpenCurrentFile(zip->archive) != UNZ_OK)
        return unless_out_of_memory(DAMAGED);
    return NULL;
}

const char *zip_read(Zip *zip, Span *block)
{
    size_t wanted = (size_t)MIN(zip->left, BLOCK_BYTES);
    RESERVE(zip->block, wanted + 1);
    *block = (Span){zip->block.items, wanted};
    zip->left -= wanted;
    errno = 0;
    bool is_sound = wanted ? unzReadCurrentFile(zip->archive, zip->block.items, (unsigned)wanted) == (int)wanted
                           : unzCloseCurrentFile(zip->archive) == UNZ_OK; /* which compares the checksum */
    return is_sound ? NULL : unless_out_of_memory(DAMAGED);
}
#else
Zip *zip_open(Buffer bytes, Arena *arena, const char **problem)
{
    *problem = "this build has no minizip, which 3MF needs; export the model as STL or glTF, or build with "
               "-Dminizip=enabled";
    return NULL;
}

const ZipEntry *zip_find(Zip *zip, const char *name)
{
    UNREACHABLE();
}

const char *zip_begin(Zip *zip, const ZipEntry *entry)
{
    UNREACHABLE();
}

const char *zip_read(Zip *zip, Span *block)
{
    UNREACHABLE();
}
#endif
