/* satcheck finds the shapes that collide. README.md in this folder is the map of the code:
 *
 *     cli -> {read, collide, report} -> scene -> geom -> base
 */
#include "cli/run.h"

int main(int argc, char **argv)
{
    output_prepare_process();
    return satcheck_main(argc, argv);
}
