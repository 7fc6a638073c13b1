/* Files that store each face twice, once for each side. */
#pragma once
#include "geom/soup.h"

/* If every face of the soup is followed at once by its back, returns the fronts alone, in `scratch`; or else the soup.
 * Only their order tells such faces from those of solids that mate, so they must go before shells are sought. */
TriangleSoup soup_fronts(const TriangleSoup *soup, Arena *scratch);
