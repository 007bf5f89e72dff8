from django.urls import path

from knowledge.library import views

app_name = "library"
urlpatterns = [
    path("", views.library_page, name="list"),
    path("upload/", views.upload_page, name="upload"),
    path("arxiv/", views.arxiv_page, name="arxiv"),
    path("glossary/", views.glossary_page, name="glossary"),
    path("<int:pk>/", views.reference_page, name="reference"),
    path("<int:pk>/file/", views.download, name="download"),
    path("<int:pk>/delete/", views.remove, name="delete"),
]
