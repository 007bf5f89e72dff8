from django.urls import path

from policies.api import catalogue, uploads

urlpatterns = [
    path("products/", catalogue.ProductsView.as_view(), name="products"),
    path("products/<int:pk>/", catalogue.ProductView.as_view(), name="product"),
    path("editions/", catalogue.EditionsView.as_view(), name="editions"),
    path("editions/<int:pk>/", catalogue.EditionView.as_view(), name="edition"),
    path("editions/<int:pk>/sections/", catalogue.SectionsView.as_view(), name="sections"),
    path("editions/<int:pk>/clauses/", catalogue.ClausesView.as_view(), name="clauses"),
    path("editions/<int:pk>/clause/", catalogue.ClauseView.as_view(), name="clause"),
    path("uploads/", uploads.UploadsView.as_view(), name="uploads"),
    path("uploads/<uuid:pk>/", uploads.UploadView.as_view(), name="upload"),
]
