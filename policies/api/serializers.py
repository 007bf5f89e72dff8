from typing import Any

from django.conf import settings
from rest_framework import serializers

from accounts.partners.api import IdField
from policies.models import Document, Edition, Job, JobFile, Product, Section
from policies.structure.tree import ClauseKind, Resolution


class EditionFilterSerializer(serializers.Serializer[Any]):
    product = IdField(required=False)
    q = serializers.CharField(required=False, max_length=200, help_text="Words of the name, insurer or version.")


class KeySerializer(serializers.Serializer[Any]):
    id = serializers.CharField(max_length=1000)


class ClauseFilterSerializer(serializers.Serializer[Any]):
    section = serializers.CharField(required=False, max_length=1000)


class DocumentSerializer(serializers.ModelSerializer[Document]):
    class Meta:
        model = Document
        fields = read_only_fields = ["name", "page_count", "sha256"]


class EditionSerializer(serializers.ModelSerializer[Edition]):
    insurer = serializers.CharField(source="product.insurer.name")
    version = serializers.CharField(help_text="YYYY-MM, or empty when unknown.")
    shared = serializers.BooleanField(help_text="False when it is private to your agency.")
    complete = serializers.BooleanField(help_text="False while some pages are unread.")

    class Meta:
        model = Edition
        fields = ["id", "product", "insurer", "name", "version", "shared", "complete"]


class EditionDetailSerializer(EditionSerializer):
    documents = DocumentSerializer(many=True)

    class Meta(EditionSerializer.Meta):
        fields = [*EditionSerializer.Meta.fields, "documents"]


class ProductSerializer(serializers.ModelSerializer[Product]):
    insurer = serializers.CharField(source="insurer.name")
    name = serializers.SerializerMethodField(help_text="Of its latest edition.")
    editions = EditionSerializer(many=True, source="visible", help_text="Latest first.")

    class Meta:
        model = Product
        fields = ["id", "insurer", "name", "editions"]

    def get_name(self, product: Any) -> str:
        return str(product.visible[0].name)


class SectionSerializer(serializers.ModelSerializer[Section]):
    id = serializers.CharField(source="key")
    document = serializers.CharField(source="document.name")
    binding = serializers.BooleanField(help_text="False for guides, contents and quoted statutes.")

    class Meta:
        model = Section
        fields = read_only_fields = ["id", "kind", "title", "group", "binding", "document", "first_page", "last_page"]


class ArticleSerializer(serializers.Serializer[Any]):
    id = serializers.CharField(source="key")
    section = serializers.CharField(source="section.key")
    label = serializers.CharField()  # type: ignore[assignment]
    title = serializers.CharField()
    page = serializers.IntegerField()


class ClausePartSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    within = serializers.CharField(allow_null=True, help_text="The part that holds it.")
    kind = serializers.ChoiceField(list(map(str, ClauseKind)))
    text = serializers.CharField()
    cells = serializers.ListField(child=serializers.CharField(), help_text="Of a table's row.")
    page = serializers.IntegerField()


class ClauseReferenceSerializer(serializers.Serializer[Any]):
    clause = serializers.CharField()
    resolution = serializers.ChoiceField(list(map(str, Resolution)))
    targets = serializers.ListField(child=serializers.CharField())


class ClauseSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    document = serializers.CharField()
    article = ArticleSerializer()
    page = serializers.IntegerField()
    text = serializers.CharField(help_text="With its items and tables.")
    parts = ClausePartSerializer(many=True, help_text="Itself and everything under it, in printed order.")
    references = ClauseReferenceSerializer(many=True)


class NewUploadSerializer(serializers.Serializer[Any]):
    files = serializers.ListField(
        child=serializers.FileField(allow_empty_file=True),
        min_length=1,
        max_length=settings.DATA_UPLOAD_MAX_NUMBER_FILES,
    )
    edition = IdField(required=False, help_text="One of your own uploads that the files join.")
    password = serializers.CharField(required=False, max_length=200, trim_whitespace=False, help_text="Of locked PDFs.")


class UploadedFileSerializer(serializers.ModelSerializer[JobFile]):
    edition = serializers.IntegerField(source="document.edition_id", allow_null=True)

    class Meta:
        model = JobFile
        fields = read_only_fields = ["name", "state", "edition", "page_count", "code", "message"]


class UploadSerializer(serializers.ModelSerializer[Job]):
    files = UploadedFileSerializer(many=True)

    class Meta:
        model = Job
        fields = read_only_fields = ["id", "state", "stage", "pages_done", "pages_total", "created_at", "files"]
