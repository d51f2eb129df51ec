// The names in papan.h: each event and reason has its text, and each function has its wrapper.
#include <cctype>
#include <fstream>
#include <papan.hpp>
#include <set>
#include <sstream>

#include "check.h"

template <class Function> static int check_names(const std::string &prefix, Function name_of) {
    std::ifstream header(DATA "../../include/papan.h");
    int checked = 0;
    for (std::string line, name; std::getline(header, line);) {
        std::uint32_t code = 0;
        if (line.rfind(prefix, 0) != 0) continue;
        std::istringstream(line.substr(prefix.size())) >> name >> code;
        if (name == "NONE") continue;
        for (char &letter : name) letter = static_cast<char>(std::tolower(letter));
        TEXT_IS(name.c_str(), name_of, code);
        checked++;
    }
    return checked;
}

// Adds the words of a header's code, and of the C++ headers that it includes.
static void read_words(const std::string &path, std::set<std::string> &words) {
    if (!words.insert(path).second) return;
    std::ifstream header(path);
    CHECK(header);
    for (std::string line; std::getline(header, line);) {
        const std::size_t start = line.find('"') + 1, end = line.rfind(".hpp\"");
        if (line.rfind("#include", 0) == 0 && end != std::string::npos) {
            read_words(path.substr(0, path.rfind('/') + 1) + line.substr(start, end - start) +
                           ".hpp",
                       words);
        }
        line = line.substr(0, line.find("//"));
        for (char &letter : line) {
            if (letter != '_' && !std::isalnum(static_cast<unsigned char>(letter))) letter = ' ';
        }
        std::istringstream code(line);
        for (std::string word; code >> word;) words.insert(word);
    }
}

static void every_function_has_a_wrapper() {
    std::set<std::string> words;
    read_words(DATA "../../include/papan.hpp", words);
    std::ifstream header(DATA "../../include/papan.h");
    int functions = 0, unwrapped = 0;
    for (std::string line; std::getline(header, line);) {
        // A function is declared from the margin, with its name just before the bracket.
        const std::size_t end = line.find('(');
        if (end == std::string::npos || !std::islower(static_cast<unsigned char>(line[0])))
            continue;
        if (line.rfind("typedef", 0) == 0) continue;
        const std::size_t start = line.find_last_of(" *", end) + 1;
        const std::string name = line.substr(start, end - start);
        functions++;
        if (words.count(name)) continue;
        fprintf(stderr, "%s has no C++ wrapper\n", name.c_str());
        unwrapped++;
    }
    CHECK(functions > 130 && unwrapped == 0);
}

int main() {
    every_function_has_a_wrapper();
    CHECK(check_names("#define PAPAN_EVENT_", papan_event_name) >= 19);
    CHECK(check_names("#define PAPAN_REASON_", papan_reason_name) >= 6);
}
