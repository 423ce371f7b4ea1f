"""What is worked out once for a fighter goes with him, and is never given for another."""

from dataclasses import dataclass
from weakref import ref

from sixgun.referee.remembering import once_for_each


@dataclass(frozen=True)
class Man:
    hp: int


@once_for_each
def hurt(man, damage):
    return Man(man.hp - damage)


def test_it_is_kept_for_each_question_until_he_is_gone():
    man = Man(5)
    kept = ref(hurt(man, 1))
    assert (hurt(man, 1) is kept(), hurt(man, 2)) == (True, Man(3))
    del man
    assert kept() is None


def test_a_newcomer_at_the_same_address_gets_his_own():
    assert [hurt(Man(hp), 0).hp for hp in range(50)] == [*range(50)]
