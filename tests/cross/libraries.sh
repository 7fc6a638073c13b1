#!/usr/bin/env bash
# libraries.sh SYSTEM SOURCES PREFIX: builds satcheck's libraries for the system of SYSTEM.ini, from Debian's source
# packages, which are kept in SOURCES. PREFIX gets static libraries, headers, pkg-config files and licences.
set -euo pipefail

system=$1 sources=$2 prefix=$3
tool() { sed -n "s/^$1 = '\(.*\)'$/\1/p" "$(dirname "${BASH_SOURCE[0]}")/$system.ini"; }
cc=$(tool c) ar=$(tool ar)

# list_archives KIND: lists the machine's own Debian archives as that kind. The machine's lists stay as they are.
apt_options=(-qq -o Dir::Etc::SourceList="$sources/apt/sources.list" -o Dir::Etc::SourceParts="$sources/apt/none"
    -o Dir::State::Lists="$sources/apt/lists" -o Dir::Cache="$sources/apt/cache")
list_archives() {
    mkdir -p "$sources"/apt/{none,lists/partial,cache}
    # shellcheck disable=SC2016 # the fields are apt's
    apt-get indextargets --format "$1"' $(REPO_URI) $(RELEASE) main' 'Created-By: Packages' 'Origin: Debian' |
        sort -u >"$sources/apt/sources.list"
    apt-get "${apt_options[@]}" update
}

# Unpacks a package in SOURCES/PACKAGE, with Debian's patches. A mirror may list an update that it cannot serve.
fetch() {
    local package=$1 release
    [ ! -d "$sources/$package" ] || return 0
    [ -n "${listed:-}" ] || list_archives deb-src
    listed=1
    release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    rm -rf "$sources/download" && mkdir "$sources/download" && cd "$sources/download"
    if ! apt-get "${apt_options[@]}" source --download-only "$package" >/dev/null 2>&1; then
        echo "dev: warning: cannot fetch the newest $package; that of $release itself may lack security fixes" >&2
        rm -f ./*
        apt-get "${apt_options[@]}" source --download-only "$package/$release" >&2
    fi
    dpkg-source --no-check --no-copy -q -x ./*.dsc "$sources/$package" >/dev/null # apt has checked the hashes
}

# describe NAME VERSION LIBRARY [CFLAGS]: writes the pkg-config file, which also marks the library as built.
describe() {
    printf 'Name: %s\nDescription: %s\nVersion: %s\nCflags: -I%s %s\nLibs: -L%s %s\n' \
        "$1" "$1" "$2" "${prefix// /\\ }/include" "${4:-}" "${prefix// /\\ }/lib" "$3" >"$prefix/lib/pkgconfig/$1.pc"
}

# library NAME PACKAGE HEADER_FOLDER 'HEADERS' 'C FILES' [FLAG]...: the flags are for its users too.
library() {
    local name=$1 package=$2 folder=$prefix/include/$3 headers=$4 files=$5 file version
    shift 5
    [ ! -f "$prefix/lib/pkgconfig/$name.pc" ] || return 0
    fetch "$package"
    mkdir -p "$folder" "$prefix/objects/$package"
    cd "$sources/$package"
    for file in $headers; do cp "$file" "$folder"; done
    for file in $files; do
        "$cc" -O2 -w -I"$prefix/objects" -I"$prefix/include" "${own_flags[@]}" "$@" -c "$file" \
            -o "$prefix/objects/$package/$(basename "$file" .c).o"
    done
    "$ar" rcs "$prefix/lib/lib${name#lib}.a" "$prefix/objects/$package"/*.o
    version=$(dpkg-parsechangelog -S Version)
    cp debian/copyright "$prefix/licences/$package-${version#*:}.txt"
    describe "$name" "${version#*:}" "-l${name#lib}" "$*"
}

mkdir -p "$sources" "$prefix"/{include,lib/pkgconfig,licences,objects}
own_flags=(-D_FILE_OFFSET_BITS=64 -DHAVE_UNISTD_H -DZSTD_DISABLE_ASM -DZSTD_TRACE=0 -DNOCRYPT)
printf '#define %s\n' 'BYTEORDER 1234' 'XML_CONTEXT_BYTES 1024' 'XML_DTD 1' 'XML_GE 1' 'XML_NS 1' >"$prefix/objects/expat_config.h"

if [ "$system" = windows ]; then
    cp /usr/x86_64-w64-mingw32/lib/libz.a "$prefix/lib" # away from the DLL, which Meson would prefer
    describe zlib "$(dpkg-query -W -f='${source:Upstream-Version}' libz-mingw-w64-dev)" -lz
    cp /usr/share/doc/libz-mingw-w64-dev/copyright "$prefix/licences/zlib.txt"
    cp /usr/share/doc/mingw-w64-x86-64-dev/copyright "$prefix/licences/mingw-w64.txt"
    cp /usr/share/doc/gcc-mingw-w64-base/copyright "$prefix/licences/gcc-runtime.txt"
else
    own_flags+=(-DXML_DEV_URANDOM)
    library zlib zlib . 'zlib.h zconf.h' 'adler32.c crc32.c inffast.c inflate.c inftrees.c zutil.c'
fi
library libcjson cjson cjson cJSON.h cJSON.c -DCJSON_HIDE_SYMBOLS
library expat expat . 'expat/lib/expat.h expat/lib/expat_external.h' \
    'expat/lib/xmlparse.c expat/lib/xmlrole.c expat/lib/xmltok.c' -DXML_STATIC
library minizip minizip minizip 'unzip.h ioapi.h' 'unzip.c ioapi.c' -I"$prefix/include/minizip"
library libzstd libzstd . 'lib/zstd.h lib/zstd_errors.h' 'lib/common/*.c lib/decompress/*.c'

# The cross compiler's C library lacks iconv's code pages, so QEMU gets the whole one.
if [ "$system" = aarch64 ] && [ ! -d "$prefix/root" ]; then
    apt_options+=(-o APT::Architectures::=arm64)
    list_archives 'deb [arch=arm64]'
    cd "$prefix"
    apt-get "${apt_options[@]}" download libc6:arm64 >&2
    dpkg-deb -x libc6_*.deb root
fi
