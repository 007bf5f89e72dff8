from django.urls import path

from policies.views import catalogue, clauses, editions, source, uploads

app_name = "policies"
urlpatterns = [
    path("", catalogue.catalogue_page, name="catalogue"),
    path("upload/", uploads.upload_page, name="upload"),
    path("upload/<uuid:pk>/", uploads.job_page, name="job"),
    path("upload/<uuid:pk>/<int:file_pk>/password/", uploads.password, name="password"),
    path("<int:pk>/", editions.edition_page, name="edition"),
    path("<int:pk>/about/", editions.about_page, name="about"),
    path("<int:pk>/reread/", editions.reread, name="reread"),
    path("<int:pk>/join/", editions.join, name="join"),
    path("<int:pk>/delete/", editions.delete, name="delete"),
    path("<int:pk>/section/", clauses.section_page, name="section"),
    path("<int:pk>/clause/", clauses.clause_page, name="clause"),
    path("<int:pk>/unresolved/", clauses.unresolved_page, name="unresolved"),
    path("files/<int:pk>/", source.original, name="original"),
    path("files/<int:pk>/<int:number>/", source.source_page, name="source"),
    path("files/<int:pk>/<int:number>/image/", source.page_image, name="page_image"),
]
