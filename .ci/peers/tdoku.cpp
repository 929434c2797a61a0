// Checks 9×9 Sudoku with tdoku: one puzzle a line on standard input, and its number of solutions, up to 2, out.
// Link it with tdoku's library.
#include <cstdint>
#include <cstdio>
#include <cstring>

extern "C" size_t TdokuSolverDpllTriadSimd(const char *input, size_t limit, uint32_t configuration, char *solution, size_t *guesses);

int main() {
	char line[256], solution[82];
	size_t guesses;
	while (fgets(line, sizeof line, stdin)) {
		if (strlen(line) < 81 || line[0] == '#') continue;
		for (int i = 0; i < 81; i++)
			if (line[i] == '0') line[i] = '.';
		line[81] = 0;
		printf("%zu\n", TdokuSolverDpllTriadSimd(line, 2, 0, solution, &guesses));
	}
}
