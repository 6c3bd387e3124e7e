#pragma once

#include <array>
#include <string_view>

namespace tilebase {

/// These are the partitions that a build starts from. A picture has a word for each row of an
/// upright shape, a letter for each pattern, and a dot for the blank. partitions.cpp adds their
/// mirror images and all other partitions that their patterns make, and moves the blank to a goal's
/// cell.
///
/// Compact patterns are the strongest, since their tiles get in each other's way the most. Those
/// for 5x5 were picked from 514 partitions, one at a time, as ruling out the most boards of real
/// searches for the look-ups that they add.
inline constexpr auto partition_pictures = std::to_array<std::string_view>({
    ".A AA AA AA BB BB BB",
    ".A AA AA AB BB BB BB",

    ".A AA AA AA BC CC CC CC",
    ".A AA AA AA BB CC CC CC",
    ".A AA BB BB BB CC CC CC",

    ".A AA AA AA BB BB BB CC CC",
    ".A AA AA AA BB BB CC CC CC",
    ".A AA AA BB BB BB CC CC CC",

    ".A AA AA AA BB BB BB CC CC CC",
    ".A AA AA BB BB BB BC CC CC CC",
    ".A AA BB BB BB CC CC CC DD DD",

    ".A AA AA BB BB BB CC CC CC DD DD",
    ".A AA AA BB BB CC CC CC DD DD DD",
    ".A AA BB BB BB CC CC CC DD DD DD",

    ".A AA AA BB BB BB CC CC CC DD DD DD",
    ".A AA BB BB BB CC CC CC DD DD DD EE",
    ".A BB BB BB CC CC CC DD DD DD EE EE",

    ".AA AAA BAA BBB BBB",
    ".AA AAA AAB BBB BBB",
    ".AA AAA ABA BBB BBB",

    ".AA AAA BBB BBB CCC CCC",
    ".AA AAA AAB BBB BCC CCC",
    ".AC AAC AAC BBC BBC BBC",
    ".AA CAA CAA CBB CBB CBB",

    ".AA AAA ABB BBB BBC CCC CCC",
    ".AA BBB BBB CCC CCC DDD DDD",
    ".AA AAA BBB BBB CCC CCC DDD",
    ".AB AAB AAB CCB CCB CCB DDD",

    ".AA AAA BBB BBB CCC CCC DDD DDD",
    ".AA BBB BBB CCC CCC DDD DDD EEE",
    ".AB AAB AAB CCB CCB CCB DDD DDD",
    ".AA AAA BCC BCC BCC BDD BDD BDD",

    ".AAA AAAA BBCC BBCC BBCC",
    ".ABB AABB AABB ACCC CCCC",
    ".AAB AAAB ABBB CCCB CCCB",
    ".AAA BAAA BBBC BBCC CCCC",

    ".ABB AABB AABB CCDD CCDD CCDD",
    ".AAB AAAB CCBB CCBB CCDD DDDD",
    ".AAA BBAA BBCC BBCC DDCC DDDD",
    ".AAB AAAB CCCB CCCB DDDB DDDB",
    ".ABB AABB AABB CCCC CCDD DDDD",

    ".AABB AAABB CCABB CCDDD CCDDD",
    ".AAAA AABBB CCBBB CCCCD DDDDD",
    ".AABB AAACB ADDCB DDCCB DDCCB",
    ".AAAB AACBB ACCBB DCCCB DDDDD",
    ".AAAB AAABB CCDDB CCDDB CCDDB",
    ".AAAB AAABB CCBBB DCCCC DDDDD",

    "AAAAA ABBBB CC.BB CCDDD CCDDD",

});

}  // namespace tilebase
