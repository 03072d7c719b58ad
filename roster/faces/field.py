from django.db import models

from roster.faces.choosing import face_for


class FaceField(models.CharField[str, str]):
    """Left empty, it is filled from the row's `name` as the row is saved, by `bulk_create` too."""

    def pre_save(self, model_instance: models.Model, add: bool) -> str:
        if not super().pre_save(model_instance, add):
            setattr(model_instance, self.attname, face_for(vars(model_instance)["name"]))
        return str(super().pre_save(model_instance, add))
