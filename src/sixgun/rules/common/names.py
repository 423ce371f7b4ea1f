"""Names for the West of the 1870s."""

from collections.abc import Collection, Sequence
from itertools import count

from sixgun.core.dice import Dice
from sixgun.core.text import fold

FIRST_NAMES = """
    Abel Ada Adelina Alonzo Amos Asa Augusta Barnaby Beulah Birdie Calvin Cassius Clem Consuelo Cora
    Cyrus Delia Eben Effie Elam Eliza Emmett Enoch Esteban Etta Eudora Ezra Flora Gideon Hattie
    Hiram Homer Ida Ignacio Inez Isom Jasper Jubal Lafe Lavinia Lemuel Leonor Lottie Lucius Luz
    Mattie Mercy Minerva Mose Nils Obed Octavia Orrin Pearl Perpetua Rafael Reuben Rufus Sabra Seth
    Soledad Temperance Thaddeus Tomasa Ulysses Viola Wiley Winnie Zeb Zerelda
"""
SURNAMES = """
    Abernathy Archuleta Baca Barlow Beaudry Birdsall Blevins Boggs Burdette Calloway Carmody Chee
    Cobb Crenshaw Dunaway Escalante Fenn Fong Freeman Gallegos Gantry Greeley Haskell Hatcher
    Hollister Ives Jessup Kearney Kittredge Krause Lacroix Larrabee Lindqvist Loomis Lucero Maddox
    McTeague Montoya Mulvaney Novak Oakes Orozco Pettibone Pickett Pruitt Quill Quintana Rademacher
    Rusk Sayre Shadwell Sing Stroud Sublett Tackett Teague Thibodeaux Tolliver Trujillo Underhill
    Vance Varga Voight Wardlow Weems Whitlock Yancey Ybarra Yoakum Zeller
"""
NICKNAMES = """
    Alkali Arkansas Brazos Buckshot Cactus Deacon Doc Dutch Faro Gentle Greasewood Honest Lucky
    Mesquite Panhandle Parson Pecos Quiet Red Rimrock Sawbuck Slow Smiling Sunday Tall Two-Bit
"""
ONE_IN_SO_MANY_NICKNAMED = 4


def period_name(dice: Dice, taken: Collection[str]) -> str:
    """A name that nobody has; and, while they last, one that shares no word with another's."""
    names = set(map(fold, taken))
    words = {word for name in taken for word in name.split()}

    def choose(among: Sequence[str], purpose: str) -> str:
        fresh = [word for word in among if word not in words] or among
        return fresh[dice.pick("recruit", purpose, len(fresh))]

    for nth in count():
        parts = [choose(FIRST_NAMES.split(), f"name {nth}"), choose(SURNAMES.split(), f"kin {nth}")]
        if dice.pick("recruit", f"nicknamed {nth}", ONE_IN_SO_MANY_NICKNAMED) == 0:
            parts.insert(0, choose(NICKNAMES.split(), f"nickname {nth}"))
        if fold(name := " ".join(parts)) not in names:
            break
    return name
