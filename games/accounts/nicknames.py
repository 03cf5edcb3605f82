"""Generated names, which are all that strangers see of a player.

Any adjective may meet any noun, so a new word must be kind beside every word of the other list, as
read by a speaker of English, Spanish, German or French. That rules out words for looks, size, skin
colour, wits, sex, nation or faith; primates and farm animals; animals that are insults in one of
those languages (fox, camel, dragon, orca); and spellings that are rude in one (gift, pet, puffin).
There are no numbers, since many of those are codes for something unkind.
"""

import secrets

ADJECTIVES = """
    Agile Amazing Arctic Astral Awesome Azure Bold Brave Breezy Bright Brilliant Calm Careful
    Cheerful Cheery Classic Clever Cosmic Crafty Crimson Curious Dancing Daring Dashing Dazzling
    Dreamy Eager Electric Emerald Epic Fabled Fair Famous Fearless Festive Flying Friendly Frosty
    Gallant Gentle Gleaming Gliding Glowing Graceful Happy Hearty Helpful Heroic Honest Hopeful
    Humming Indigo Jazzy Jolly Jovial Joyful Jumping Keen Kind Laughing Leaping Lively Loyal Lucky
    Lunar Magic Majestic Mellow Merry Mighty Musical Nifty Nimble Noble Patient Peaceful Plucky
    Polar Polite Quick Radiant Rapid Roaming Royal Sailing Serene Shining Singing Skating Smart
    Smiling Snowy Soaring Solar Sparkly Speedy Splendid Sporty Starry Steady Stellar Sunny Super
    Swift Trusty Turbo Upbeat Valiant Velvet Vivid Wise Witty Zesty Zippy Zooming
""".split()  # noqa: SIM905 (a list would take a line for each word)

NOUNS = """
    Acrobat Alpaca Antelope Artist Aurora Axolotl Badger Beacon Breeze Captain Caribou Cedar
    Champion Chipmunk Cloud Clover Comet Compass Coral Dolphin Dove Drummer Eagle Echo Explorer
    Fern Finch Firefly Flamingo Forest Galaxy Gecko Glider Griffin Guitar Hamster Hawk Hedgehog
    Heron Horizon Ibis Inventor Island Jaguar Juggler Juniper Kangaroo Kayak Kestrel Koala Lagoon
    Lantern Leopard Lion Lotus Lynx Magnet Maple Meadow Meerkat Melody Meteor Moonbeam Nebula Ocean
    Ocelot Orbit Osprey Otter Owl Painter Panda Panther Pebble Pegasus Pelican Penguin Phoenix
    Piano Pilot Pixel Planet Poet Puzzle Quokka Ranger Raven Riddle River Robin Rocket Sailor
    Seahorse Skylark Spark Sparrow Squirrel Star Starling Summit Sunbeam Sunrise Surfer Swan Tiger
    Toucan Tulip Ukulele Violin Voyager Wallaby Willow Wombat Wren
""".split()  # noqa: SIM905

UNKIND_INITIALS = frozenset(
    """
    AH BA BJ BM BO BS CP CU DP ED FA FC FF FK FN FU GV HH HJ HP HS KK KZ MF MK NS NZ OD PD PK PN PP
    PQ PT QQ SA SD SM SS TG VD WC WP
    """.split()  # noqa: SIM905
)
"""Insults, swearing, the lavatory, sex and the far right, in any of the four languages."""

NICKNAMES = tuple(
    f"{adjective} {noun}"
    for adjective in ADJECTIVES
    for noun in NOUNS
    if adjective[0] + noun[0] not in UNKIND_INITIALS and adjective[:4] != noun[:4]
)


def new_nickname() -> str:
    """By chance alone, so that it says nothing about its owner."""
    return secrets.choice(NICKNAMES)
