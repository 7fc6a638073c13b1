/* Wraps XML in a 3MF package, since a fuzzer seldom gets past an archive's checksums. */
#pragma once
#include "base/text.h"

/* Form feeds part the text into the root model, a slicer's settings, and the part "/o". Release the result. */
Buffer package_of(Span text);
