/* satcheck finds the shapes that collide. README.md in this folder is the map of the code. The main calls are:
 *
 *     satcheck_main()                 cli/program.c
 *       options_parse()               the command line becomes a Config
 *       writer_open()                 reports and outputs become a Sink
 *       engine_run()                  engine/engine.c
 *         inputs_list()               directories become files
 *         references_load()           rules, baseline, boundaries, targets
 *         ingest_file()               for each input
 *           feed_file()               chunks go through a reader, on the worker pool
 *           check_scene()             for each scene, once it is whole
 *             test_all_pairs()        the broad phase finds pairs
 *               pair_finish()         the narrow phase gives the verdict
 *               job_results()         which reaches the Sink in the order of the input
 *       writer_finish()
 */
#include "base/os.h"
#include "cli/program.h"

int main(int argc, char **argv)
{
    return os_start(&argc, &argv) ? satcheck_main(argc, argv) : EXIT_TROUBLE;
}
