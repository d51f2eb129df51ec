// Each event and reason that the header numbers has its name.
#include <cctype>
#include <fstream>
#include <papan.hpp>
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

int main() {
    CHECK(check_names("#define PAPAN_EVENT_", papan_event_name) >= 19);
    CHECK(check_names("#define PAPAN_REASON_", papan_reason_name) >= 6);
}
