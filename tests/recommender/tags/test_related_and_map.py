from itertools import combinations
from math import dist

from django.urls import reverse
from selectolax.lexbor import LexborHTMLParser

from bookmarks.models import Bookmark, Click
from recommender.core.tags.map_layout import lay_out
from recommender.core.tags.topics import Topic
from recommender.tags import selectors


def test_related_tags_come_from_the_public_cluster(owner, crowd, api, rebuild):
    rebuild()
    reply = api(owner).get("/api/search/", {"q": "#javascript", "scope": "everyone"}).json()
    assert reply["related_tags"] == ["ajax", "jquery"]


def test_a_wholly_private_library_gets_its_own_and_nobody_else_does(owner, stranger, save, rebuild):
    save(owner, "haskell monad")
    rebuild()
    for scope in "mine", "everyone":
        assert selectors.related_tags(owner, ["haskell", "unknown"], scope) == ["monad"]
        assert selectors.related_tags(stranger, ["haskell"], scope) == []


def test_the_scope_decides_whose_tags_come_first(owner, crowd, save, rebuild):
    save(owner, "tea scones")
    rebuild()
    assert selectors.related_tags(owner, ["tea"], "mine") == ["scones", "oolong"]
    assert selectors.related_tags(owner, ["tea"], "everyone") == ["oolong", "scones"]


def test_shared_clicks_reorder_related_tags_and_own_clicks_do_not(owner, crowd, save, rebuild):
    for member in crowd:
        for tags in "bread rye", "bread spelt":
            save(member, tags, url=f"https://crowd.example/{tags[6:]}", visibility="public")
    page = Bookmark.objects.filter(tags="bread spelt").first().page
    click = Click.objects.create(user=owner, tag="bread", page=page, own=9, last_day="2020-01-01")
    rebuild()
    assert selectors.related_tags(owner, ["bread"], "everyone") == ["rye", "spelt"]
    click.shared = 1
    click.save()
    rebuild()
    assert selectors.related_tags(owner, ["bread"], "everyone") == ["spelt", "rye"]


def test_a_spammer_does_not_reach_a_tags_cluster(owner, stranger, crowd, save, rebuild):
    for page in range(30):
        url = f"https://crowd.example/{page}"
        save(stranger, "javascript casino pills tea", url=url, visibility="public")
    rebuild()
    assert sorted(selectors.related_tags(owner, ["javascript"], "everyone")) == ["ajax", "jquery"]
    assert sorted(selectors.site_topics()[0]) == ["ajax", "javascript", "jquery"]


def test_a_related_tag_narrows_the_search_for_a_visitor_too(crowd, visit, rebuild):
    rebuild()
    fragment = visit(None).get(reverse("related_tags"), {"tags": "tea", "q": "#tea cups"}).text
    assert "In the same cluster as tea" in fragment
    link = LexborHTMLParser(fragment).css_first("a.chip").attributes["href"]
    assert visit(None).get(link).url.endswith("?q=%23tea+cups+%23oolong&scope=everyone")


def test_a_dismissed_related_tag_is_listed_on_the_map_and_can_come_back(owner, save, visit):
    save(owner, "haskell c++")
    query = "?kind=related_tag&key=c%2B%2B"
    visit(owner).post(reverse("dismiss_tag") + query)
    assert selectors.related_tags(owner, ["haskell"], "mine") == []
    assert "Suggest c++ again" in visit(owner).get(reverse("tag_map")).text
    visit(owner).post(reverse("restore_tag") + query)
    assert selectors.related_tags(owner, ["haskell"], "mine") == ["c++"]


def clusters_on(page):
    cards = LexborHTMLParser(page.text).css(".tag-clusters .card")
    return [[chip.text().split()[0] for chip in card.css(".chip")] for card in cards]


def test_the_map_shows_public_clusters_to_all_and_my_own_to_me(owner, crowd, save, visit, rebuild):
    save(owner, "<i> diary")
    assert clusters_on(visit(owner).get(reverse("tag_map"))) == [["<i>", "diary"]]
    assert "No clusters yet" in visit(None).get(reverse("tag_map")).text
    rebuild()
    public = [["ajax", "javascript", "jquery"], ["oolong", "tea"]]
    assert clusters_on(visit(owner).get(reverse("tag_map"))) == public
    assert clusters_on(visit(None).get(reverse("tag_map"), {"scope": "mine"})) == public
    assert "<i>" not in visit(owner).get(reverse("tag_map"), {"scope": "mine"}).text


def test_my_present_topics_come_before_old_ones(owner, save):
    for tags in ["perl cgi"] * 12 + ["rust cargo"] * 8:
        save(owner, tags)
    assert selectors.member_topics(owner) == [["cargo", "rust"], ["cgi", "perl"]]


def test_bubbles_never_overlap_even_at_their_largest():
    topics = [Topic([("a" * 64, 5), ("b", 5)], 2, [(n * 7 + 1) % 48]) for n in range(48)]
    for one, other in combinations(lay_out(topics).bubbles, 2):
        assert dist(one[:2], other[:2]) > one.radius + other.radius


def test_a_merge_is_offered_and_made_in_one_step(owner, save, visit):
    bookmarks = [save(owner, tags) for tags in ("web2.0", "web2.0", "web20")]
    form = LexborHTMLParser(visit(owner).get(reverse("tag_merges")).text).css_first("form")
    fields = {field.attributes["name"]: field.attributes["value"] for field in form.css("input")}
    visit(owner).post(form.attributes["action"], fields, follow=True)
    assert Bookmark.objects.get(pk=bookmarks[2].pk).tags == "web2.0"
    assert not visit(owner).get(reverse("tag_merges")).text.strip()


def test_a_dismissed_merge_stays_dismissed_when_the_counts_swap(owner, save, api):
    for tags in "recipe", "recipe", "recipes":
        save(owner, tags)
    (offer,) = api(owner).get("/api/suggestions/tags/merges/").json()["results"]
    assert (offer["source"], offer["target"]) == ("recipes", "recipe")
    api(owner).post("/api/suggestions/tags/dismiss/", {"kind": "merge", "key": offer["key"]})
    for _ in range(3):
        save(owner, "recipes")
    assert api(owner).get("/api/suggestions/tags/merges/").json()["results"] == []
