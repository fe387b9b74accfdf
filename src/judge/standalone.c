/* The main function of a package's validators. Its build script defines JUDGE as the problem's
 * Judge, and CHECKS_OUTPUT as 1 or 0. */
#include "judge.h"

extern const Judge JUDGE;

int main(int argc, char **argv)
{
    Ruling ruling = {JUDGE_FAULT, false, "usage: run INPUT ANSWER FEEDBACK_DIR [...] < OUTPUT"};
    int status = JUDGE_FAULT;
    if (!CHECKS_OUTPUT) {
        ruling = judge_validate(&JUDGE, open_named("-"));
        status = ruling.verdict == ACCEPTED ? ICPC_ACCEPTED : ICPC_REJECTED;
    } else if (argc >= 4) {
        status = judge_check_icpc(&JUDGE, argv[1], argv[2], argv[3], &ruling);
    }
    if (CHECKS_OUTPUT ? status == JUDGE_FAULT : status != ICPC_ACCEPTED)
        fprintf(stderr, "%s\n", ruling.message);
    return status;
}
