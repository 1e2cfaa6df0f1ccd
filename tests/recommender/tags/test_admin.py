import pytest
from django.urls import reverse

from recommender.models import Generation
from recommender.tags.models import LearnedLibrary, SiteTag, SiteTagWeights, SiteTopics
from recommender.tags.tasks import learn_library


@pytest.mark.parametrize("model", [LearnedLibrary, SiteTag, SiteTagWeights, SiteTopics])
def test_the_admin_lists_searches_and_shows_each_table(model, make_user, crowd, visit, rebuild):
    rebuild()
    SiteTagWeights.objects.create(generation=Generation.objects.get(), ranker={})
    learn_library.handler(str(crowd[0].pk))
    admin = visit(make_user("root", is_staff=True, is_superuser=True))
    listing = reverse(f"admin:tags_{model._meta.model_name}_changelist")
    assert admin.get(listing, {"q": "tea"}).status_code == 200
    assert admin.get(f"{listing}{model.objects.first().pk}/change/").status_code == 200
