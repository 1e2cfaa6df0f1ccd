from common.logs import without_secrets
from people.tokens import new_key


def test_keys_are_hidden_and_the_rest_is_kept():
    line = "/feeds/{}/all, /me?access_token={}&x=1 in a_rather_long_function_name_without_digits"
    assert without_secrets(line.format(new_key(), "short")) == line.format("[hidden]", "[hidden]")
