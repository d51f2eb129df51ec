// An assertion for the tests of the C++ wrapper.
#include <cstring>
#include <papan.hpp>

// The call throws this status, with `cause` in its message.
template <class Call> bool throws(papan_status status, const char *cause, Call call) {
    try {
        call();
    } catch (const papan::Error &error) {
        return error.status() == status && std::strstr(error.what(), cause);
    }
    return false;
}
