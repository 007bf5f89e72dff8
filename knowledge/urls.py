from django.urls import path

from knowledge.views import coverages, graph

app_name = "knowledge"
urlpatterns = [
    path("policies/<int:pk>/coverages/", coverages.coverage_table, name="coverages"),
    path("policies/<int:pk>/coverage/", coverages.coverage_page, name="coverage"),
    path("policies/<int:pk>/similar/", coverages.similar_page, name="similar"),
    path("policies/<int:pk>/graph/", graph.graph_page, name="graph"),
]
